package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.name;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser.AlterViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ViewDefinitionContext;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.ViewDefinition;
import java.util.List;

/** Builds the statements that define a view. */
record ViewBuilder(Terminals terminals, QueryBuilder queries) {
    Statement create(CreateViewContext create) {
        if (create.REPLACE() != null && create.ifNotExists() != null) {
            throw SyntaxErrors.error(
                    "OR REPLACE and IF NOT EXISTS contradict each other",
                    position(create.ifNotExists()),
                    "Keep one of them.");
        }
        return new Statement.CreateView(
                position(create),
                name(create.tableName()),
                create.REPLACE() != null,
                create.ifNotExists() != null,
                view(create.viewDefinition()));
    }

    Statement alter(AlterViewContext alter) {
        return new Statement.AlterView(position(alter), name(alter.tableName()), view(alter.viewDefinition()));
    }

    private ViewDefinition view(ViewDefinitionContext view) {
        List<ViewDefinition.Column> columns = each(
                view.viewColumn(),
                column -> new ViewDefinition.Column(
                        position(column), Terminals.word(column.identifier()), terminals.comment(column.comment())));
        return new ViewDefinition(
                columns,
                terminals.comment(view.comment()),
                queries.query(view.query()),
                Terminals.source(view.query()),
                terminals.mode());
    }
}
