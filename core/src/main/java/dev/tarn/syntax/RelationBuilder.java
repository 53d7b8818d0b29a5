package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.DerivedContext;
import dev.tarn.syntax.grammar.TarnSqlParser.JoinContext;
import dev.tarn.syntax.grammar.TarnSqlParser.LateralViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.NestedRelationsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RelationContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RelationsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SampleContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableAliasContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableCallContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableFunctionContext;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Relation.Join;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the FROM clause. */
final class RelationBuilder extends TarnSqlBaseVisitor<Relation> {
    private final Terminals terminals;
    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;
    private final ChainBudget chains;

    RelationBuilder(Terminals terminals, QueryBuilder queries, ExpressionBuilder expressions, ChainBudget chains) {
        this.terminals = terminals;
        this.queries = queries;
        this.expressions = expressions;
        this.chains = chains;
    }

    @Nullable
    Relation from(@Nullable RelationsContext list) {
        return list == null || isDual(list) ? null : relations(list);
    }

    private static boolean isDual(RelationsContext list) {
        return list.start.equals(list.stop) && Names.same(list.start.getText(), "dual");
    }

    /** A comma binds more loosely than JOIN. */
    private Relation relations(RelationsContext list) {
        List<RelationContext> items = list.relation();
        chains.enter(items.size() - 1, list);
        Relation result = relation(items.get(0));
        for (RelationContext item : items.subList(1, items.size())) {
            result = new Join(position(item), Join.Kind.CROSS, result, relation(item), null, List.of());
        }
        chains.leave(items.size() - 1);
        return result;
    }

    private Relation relation(RelationContext relation) {
        List<JoinContext> joins = relation.join();
        chains.enter(joins.size(), relation);
        Relation result = viewed(relation.source().accept(this), relation.lateralView());
        for (JoinContext join : joins) {
            result = new Join(
                    position(join),
                    kind(join),
                    result,
                    viewed(join.source().accept(this), join.lateralView()),
                    expressions.optional(join.expression()),
                    Terminals.identifiers(join.identifierList()));
        }
        chains.leave(joins.size());
        return result;
    }

    private Relation viewed(Relation source, List<LateralViewContext> views) {
        Relation result = source;
        for (LateralViewContext view : views) {
            chains.enter(1, view);
            result = new Relation.Lateral(
                    position(view),
                    result,
                    Names.fold(Terminals.word(view.function)),
                    expressions.expressions(view.expressions()),
                    new Relation.Alias(
                            position(view.name), Terminals.word(view.name), each(view.columns, Terminals::identifier)));
        }
        chains.leave(views.size());
        return result;
    }

    private static Join.Kind kind(JoinContext join) {
        if (join.start.getType() == TarnSqlParser.JOIN) {
            return Join.Kind.INNER;
        }
        String filter = join.SEMI() != null ? "_SEMI" : join.ANTI() != null ? "_ANTI" : "";
        return Join.Kind.valueOf(Terminals.upper(join.start) + filter);
    }

    @Override
    public Relation visitTable(TableContext table) {
        return new Relation.Table(
                position(table),
                Terminals.name(table.tableName()),
                Terminals.partitionNames(table.partitionNames()),
                each(table.INTEGER(), id -> Terminals.count(id.getSymbol())),
                RecoveryBuilder.version(table.version(), terminals),
                alias(table.tableAlias()),
                table.sample() == null ? null : sample(table.sample()));
    }

    private static Relation.Sample sample(SampleContext sample) {
        long size = Terminals.count(sample.size);
        if (sample.unit != null && (!Terminals.upper(sample.unit).equals("PERCENT") || size > 100)) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "This is not the size of a sample",
                    position(sample),
                    "Give a number of ROWS, or up to 100 PERCENT.");
        }
        return new Relation.Sample(
                size, sample.unit != null, sample.seed == null ? null : Terminals.count(sample.seed));
    }

    @Override
    public Relation visitTableFunction(TableFunctionContext function) {
        return new Relation.TableFunction(
                position(function),
                Names.fold(Terminals.word(function.identifier())),
                terminals.properties(function.property()),
                alias(function.tableAlias()));
    }

    @Override
    public Relation visitTableCall(TableCallContext call) {
        return new Relation.TableCall(
                position(call),
                Terminals.name(call.tableName()),
                expressions.arguments(call.arguments()),
                alias(call.tableAlias()));
    }

    @Override
    public Relation visitDerived(DerivedContext derived) {
        return new Relation.Derived(
                position(derived), queries.query(derived.subquery().query()), alias(derived.tableAlias()));
    }

    @Override
    public Relation visitNestedRelations(NestedRelationsContext nested) {
        Relation inner = relations(nested.relations());
        if (nested.tableAlias() == null) {
            return inner;
        }
        if (inner instanceof Relation.Derived derived && derived.alias() == null) {
            return new Relation.Derived(position(nested), derived.query(), alias(nested.tableAlias()));
        }
        throw TarnException.unsupported(
                "An alias for tables in parentheses",
                position(nested.tableAlias()),
                "Give each table its own alias, or select from them in a subquery.");
    }

    static Relation.@Nullable Alias alias(@Nullable TableAliasContext alias) {
        return alias == null
                ? null
                : new Relation.Alias(
                        position(alias),
                        Terminals.word(alias.alias().identifier()),
                        Terminals.identifiers(alias.identifierList()));
    }
}
