package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.name;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.InDatabaseContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowAlterTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowBuildIndexContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowCatalogsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowColumnsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowCreateContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowCreateDatabaseContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowCreateMaterializedViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowDatabasesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowExportContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowFactsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowFilterContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowIndexesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowNodesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowPartitionsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowProcessListContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowTableStatusContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowTablesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowTabletsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowVariablesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableNameContext;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    public Statement visitShowExport(ShowExportContext show) {
        return new Statement.ShowExport(position, database(show.inDatabase()), filter(show.showFilter()));
    }

    @Override
    public Statement visitShowTables(ShowTablesContext show) {
        return new Statement.ShowTables(
                position, show.FULL() != null, database(show.inDatabase()), filter(show.showFilter()));
    }

    @Override
    public Statement visitShowPartitions(ShowPartitionsContext show) {
        return new Statement.ShowPartitions(
                position, name(show.tableName()), show.TEMPORARY() != null, filter(show.showFilter()));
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
        return new Statement.ShowIndexes(position, tableIn(show.tableName(), show.inDatabase()));
    }

    @Override
    public Statement visitShowColumns(ShowColumnsContext show) {
        return new Statement.ShowColumns(
                position, show.FULL() != null, tableIn(show.tableName(), show.inDatabase()), filter(show.showFilter()));
    }

    @Override
    public Statement visitShowTableStatus(ShowTableStatusContext show) {
        return new Statement.ShowTableStatus(position, database(show.inDatabase()), filter(show.showFilter()));
    }

    @Override
    public Statement visitShowCreateDatabase(ShowCreateDatabaseContext show) {
        return new Statement.ShowCreateDatabase(position, name(show.qualifiedName()));
    }

    @Override
    public Statement visitShowProcessList(ShowProcessListContext show) {
        return new Statement.ShowProcessList(position, show.FULL() != null);
    }

    @Override
    public Statement visitShowNodes(ShowNodesContext show) {
        return new Statement.ShowNodes(position, show.FRONTENDS() != null);
    }

    @Override
    public Statement visitShowFacts(ShowFactsContext show) {
        String subject = show.CHARACTER() != null ? "CHARSET" : Terminals.upper(show.subject);
        return new Statement.ShowFacts(
                position, Statement.ShowFacts.Subject.valueOf(subject), filter(show.showFilter()));
    }

    @Override
    public Statement visitShowAlterTable(ShowAlterTableContext show) {
        return new Statement.ShowAlterTable(
                position, show.COLUMN() == null, database(show.inDatabase()), filter(show.showFilter()));
    }

    @Override
    public Statement visitShowBuildIndex(ShowBuildIndexContext show) {
        return new Statement.ShowBuildIndex(position, database(show.inDatabase()), filter(show.showFilter()));
    }

    @Override
    public Statement visitShowCreateMaterializedView(ShowCreateMaterializedViewContext show) {
        return new Statement.ShowCreateMaterializedView(
                position, Terminals.identifier(show.identifier()), name(show.tableName()));
    }

    @Override
    public Statement visitShowCreate(ShowCreateContext show) {
        Name name = name(show.tableName());
        return show.VIEW() != null
                ? new Statement.ShowCreateView(position, name)
                : new Statement.ShowCreateTable(position, name);
    }

    static @Nullable Name database(@Nullable InDatabaseContext clause) {
        return clause == null ? null : name(clause.qualifiedName());
    }

    private static Name tableIn(TableNameContext typed, @Nullable InDatabaseContext clause) {
        Name table = name(typed);
        if (clause == null) {
            return table;
        }
        List<String> parts = new ArrayList<>(name(clause.qualifiedName()).parts());
        parts.add(table.last());
        return new Name(table.position(), List.copyOf(parts));
    }

    ShowFilter filter(ShowFilterContext filter) {
        return new ShowFilter(
                terminals.optionalString(filter.string()),
                expressions.optional(filter.expression()),
                expressions.orderBy(filter.orderBy()),
                QueryBuilder.limit(filter.limit()));
    }
}
