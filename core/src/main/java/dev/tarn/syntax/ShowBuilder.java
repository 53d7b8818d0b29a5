package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.name;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowCatalogsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowCreateContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowDatabasesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowFilterContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowIndexesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowPartitionsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowTablesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowTabletsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowVariablesContext;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import java.util.ArrayList;
import java.util.List;

/** Builds one SHOW statement. */
final class ShowBuilder extends TarnSqlBaseVisitor<Statement> {
    private final Position position;
    private final Terminals terminals;
    private final ExpressionBuilder expressions;

    ShowBuilder(Position position, Terminals terminals, ExpressionBuilder expressions) {
        this.position = position;
        this.terminals = terminals;
        this.expressions = expressions;
    }

    @Override
    public Statement visitShowVariables(ShowVariablesContext show) {
        return new Statement.ShowVariables(
                position, show.start.getType() == TarnSqlParser.GLOBAL, filter(show.showFilter()));
    }

    @Override
    public Statement visitShowCatalogs(ShowCatalogsContext show) {
        return new Statement.ShowCatalogs(position, filter(show.showFilter()));
    }

    @Override
    public Statement visitShowDatabases(ShowDatabasesContext show) {
        return new Statement.ShowDatabases(
                position,
                show.identifier() == null ? null : Terminals.identifier(show.identifier()),
                filter(show.showFilter()));
    }

    @Override
    public Statement visitShowTables(ShowTablesContext show) {
        Name database =
                show.inDatabase() == null ? null : name(show.inDatabase().qualifiedName());
        return new Statement.ShowTables(position, show.FULL() != null, database, filter(show.showFilter()));
    }

    @Override
    public Statement visitShowPartitions(ShowPartitionsContext show) {
        return new Statement.ShowPartitions(position, name(show.tableName()), filter(show.showFilter()));
    }

    @Override
    public Statement visitShowTablets(ShowTabletsContext show) {
        return new Statement.ShowTablets(
                position,
                name(show.tableName()),
                Terminals.partitionNames(show.partitionNames()),
                filter(show.showFilter()));
    }

    @Override
    public Statement visitShowIndexes(ShowIndexesContext show) {
        Name table = name(show.tableName());
        if (show.inDatabase() == null) {
            return new Statement.ShowIndexes(position, table);
        }
        List<String> parts =
                new ArrayList<>(name(show.inDatabase().qualifiedName()).parts());
        parts.add(table.last());
        return new Statement.ShowIndexes(position, new Name(table.position(), List.copyOf(parts)));
    }

    @Override
    public Statement visitShowCreate(ShowCreateContext show) {
        Name name = name(show.tableName());
        return show.VIEW() != null
                ? new Statement.ShowCreateView(position, name)
                : new Statement.ShowCreateTable(position, name);
    }

    private ShowFilter filter(ShowFilterContext filter) {
        return new ShowFilter(
                terminals.optionalString(filter.string()),
                expressions.optional(filter.expression()),
                expressions.orderBy(filter.orderBy()),
                QueryBuilder.limit(filter.limit()));
    }
}
