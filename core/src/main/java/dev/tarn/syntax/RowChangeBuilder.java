package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.DeleteContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExpressionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.MergeClauseContext;
import dev.tarn.syntax.grammar.TarnSqlParser.MergeContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PartitionNamesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SettingContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableAliasContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableNameContext;
import dev.tarn.syntax.grammar.TarnSqlParser.UpdateContext;
import dev.tarn.syntax.grammar.TarnSqlParser.VersionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.WithContext;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.Statement.MergeClause;
import dev.tarn.types.TarnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds UPDATE, DELETE and MERGE. */
final class RowChangeBuilder {
    private final Terminals terminals;
    private final QueryBuilder queries;
    private final List<Query.CommonTable> with;

    RowChangeBuilder(Terminals terminals, QueryBuilder queries, @Nullable WithContext with) {
        if (with != null && with.RECURSIVE() != null) {
            throw TarnException.unsupported("WITH RECURSIVE before a change of rows", position(with), "");
        }
        this.terminals = terminals;
        this.queries = queries;
        this.with = with == null ? List.of() : each(with.commonTable(), queries::commonTable);
    }

    Statement update(UpdateContext update) {
        return new Statement.Update(
                position(update),
                target(update.tableName(), update.version(), null, update.tableAlias()),
                each(update.setting(), setting -> new Statement.Setting(column(setting), value(setting.expression()))),
                queries.relations().from(update.relations()),
                optional(update.where));
    }

    Statement delete(DeleteContext delete) {
        return new Statement.Delete(
                position(delete),
                target(delete.tableName(), delete.version(), delete.partitionNames(), delete.tableAlias()),
                queries.relations().from(delete.relations()),
                optional(delete.where));
    }

    Statement merge(MergeContext merge) {
        return new Statement.Merge(
                position(merge),
                target(merge.tableName(), null, null, merge.tableAlias()),
                merge.source().accept(queries.relations()),
                queries.expressions().expression(merge.on),
                each(merge.mergeClause(), this::clause));
    }

    private MergeClause clause(MergeClauseContext clause) {
        if (clause.INSERT() != null) {
            List<Expression.Column> columns = Terminals.identifiers(clause.identifierList()).stream()
                    .map(name -> new Expression.Column(name.position(), List.of(name.text()), false))
                    .toList();
            return new MergeClause(
                    position(clause),
                    MergeClause.Action.INSERT,
                    optional(clause.test),
                    columns,
                    each(clause.expressions().expression(), this::value));
        }
        return new MergeClause(
                position(clause),
                clause.DELETE() != null ? MergeClause.Action.DELETE : MergeClause.Action.UPDATE,
                optional(clause.test),
                each(clause.setting(), RowChangeBuilder::column),
                each(clause.setting(), setting -> value(setting.expression())));
    }

    private Statement.Target target(
            TableNameContext name,
            @Nullable VersionContext branch,
            @Nullable PartitionNamesContext partitions,
            @Nullable TableAliasContext alias) {
        if (alias != null && alias.identifierList() != null) {
            throw TarnException.unsupported("Renaming the columns of the table to change", position(alias), "");
        }
        return new Statement.Target(
                new Relation.Table(
                        position(name),
                        Terminals.name(name),
                        Terminals.partitionNames(partitions),
                        List.of(),
                        RecoveryBuilder.version(branch, terminals),
                        RelationBuilder.alias(alias)),
                with);
    }

    private static Expression.Column column(SettingContext setting) {
        return new Expression.Column(
                position(setting),
                Terminals.name(setting.columnName().qualifiedName()).parts(),
                false);
    }

    private Expression value(ExpressionContext value) {
        return value.start.getType() == TarnSqlParser.DEFAULT && value.start.equals(value.stop)
                ? new Expression.Default(position(value))
                : queries.expressions().expression(value);
    }

    private @Nullable Expression optional(@Nullable ExpressionContext expression) {
        return expression == null ? null : queries.expressions().expression(expression);
    }
}
