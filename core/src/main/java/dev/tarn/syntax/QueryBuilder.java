package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.grammar.TarnSqlParser.AliasContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CommonTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExpressionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.GroupByContext;
import dev.tarn.syntax.grammar.TarnSqlParser.GroupingContext;
import dev.tarn.syntax.grammar.TarnSqlParser.LimitContext;
import dev.tarn.syntax.grammar.TarnSqlParser.OrderedQueryContext;
import dev.tarn.syntax.grammar.TarnSqlParser.QueryContext;
import dev.tarn.syntax.grammar.TarnSqlParser.QueryTermContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SelectContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SelectItemContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SetOperatorContext;
import dev.tarn.syntax.grammar.TarnSqlParser.StarReplaceContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ValuesRowContext;
import dev.tarn.syntax.grammar.TarnSqlParser.WithContext;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.GroupBy;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.QueryBody.SetOperation;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.SortItem;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds queries. One serves a whole statement. */
final class QueryBuilder {
    private final Terminals terminals;
    private final ChainBudget chains = new ChainBudget();
    private final ExpressionBuilder expressions;
    private final RelationBuilder relations;

    QueryBuilder(Terminals terminals) {
        this.terminals = terminals;
        expressions = new ExpressionBuilder(terminals, this, chains);
        relations = new RelationBuilder(terminals, this, expressions, chains);
    }

    ExpressionBuilder expressions() {
        return expressions;
    }

    RelationBuilder relations() {
        return relations;
    }

    Query query(QueryContext query) {
        return with(query.with(), ordered(query.orderedQuery()));
    }

    /** Puts common tables before a query, which may have some of its own. */
    Query with(@Nullable WithContext with, Query query) {
        if (with == null) {
            return query;
        }
        List<Query.CommonTable> tables = each(with.commonTable(), this::commonTable);
        boolean recursive = with.RECURSIVE() != null;
        return query.with().isEmpty()
                ? new Query(position(with), recursive, tables, query.body(), query.orderBy(), query.limit())
                : new Query(position(with), recursive, tables, query, List.of(), Limit.NONE);
    }

    Query.CommonTable commonTable(CommonTableContext table) {
        return new Query.CommonTable(
                Terminals.identifier(table.identifier()),
                Terminals.identifiers(table.identifierList()),
                query(table.nestedQuery().query()));
    }

    Query ordered(OrderedQueryContext query) {
        List<SetOperatorContext> operators = query.setOperator();
        int links = 0;
        for (int index = 1; index < operators.size(); index++) {
            links += sameOperation(operators.get(index - 1), operators.get(index)) ? 0 : 1;
        }
        chains.enter(links, query);
        List<QueryBody> terms = each(query.queryTerm(), this::term);
        chains.leave(links);
        return new Query(
                position(query),
                false,
                List.of(),
                combine(terms, operators),
                query.orderBy() == null && terms.size() == 1
                        ? orderOfGroups(query.queryTerm(0).select(), terms.get(0))
                        : expressions.orderBy(query.orderBy()),
                limit(query.limit()));
    }

    /** ASC or DESC on any key of GROUP BY sorts by all of them. */
    private static List<SortItem> orderOfGroups(@Nullable SelectContext text, QueryBody built) {
        if (text == null || !(built instanceof QueryBody.Select select) || select.groupBy() == null) {
            return List.of();
        }
        List<GroupingContext> elements = text.groupBy().grouping();
        List<SortItem> order = new ArrayList<>();
        if (elements.stream().anyMatch(element -> element.direction != null)) {
            for (Expression key : select.groupBy().keys()) {
                boolean descending = elements.get(order.size()).DESC() != null;
                order.add(new SortItem(key.position(), key, descending, !descending));
            }
        }
        return order;
    }

    /** INTERSECT binds more tightly than UNION and EXCEPT. */
    private static QueryBody combine(List<QueryBody> terms, List<SetOperatorContext> operators) {
        List<QueryBody> intersections = new ArrayList<>();
        List<SetOperatorContext> looser = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= operators.size(); end++) {
            if (end == operators.size() || operators.get(end).INTERSECT() == null) {
                intersections.add(leftToRight(terms.subList(start, end + 1), operators.subList(start, end)));
                looser.addAll(operators.subList(end, Math.min(end + 1, operators.size())));
                start = end + 1;
            }
        }
        return leftToRight(intersections, looser);
    }

    private static QueryBody leftToRight(List<QueryBody> terms, List<SetOperatorContext> operators) {
        List<QueryBody> run = new ArrayList<>(List.of(terms.get(0)));
        for (int index = 0; index < operators.size(); index++) {
            SetOperatorContext operator = operators.get(index);
            run.add(terms.get(index + 1));
            if (index + 1 == operators.size() || !sameOperation(operator, operators.get(index + 1))) {
                QueryBody combined = new SetOperation(
                        position(operator), operator(operator), operator.ALL() != null, List.copyOf(run));
                run.clear();
                run.add(combined);
            }
        }
        return run.get(0);
    }

    private static boolean sameOperation(SetOperatorContext one, SetOperatorContext other) {
        return operator(one) == operator(other) && (one.ALL() == null) == (other.ALL() == null);
    }

    private static SetOperation.Operator operator(SetOperatorContext operator) {
        return operator.MINUS() != null
                ? SetOperation.Operator.EXCEPT
                : SetOperation.Operator.valueOf(Terminals.upper(operator.operator));
    }

    static Limit limit(@Nullable LimitContext limit) {
        if (limit == null) {
            return Limit.NONE;
        }
        long offset = limit.offset == null ? 0 : Terminals.count(limit.offset);
        if (limit.fetch() != null) {
            TerminalNode count = limit.fetch().INTEGER();
            return new Limit(count == null ? 1 : Terminals.count(count.getSymbol()), offset);
        }
        return new Limit(limit.count == null ? null : Terminals.count(limit.count), offset);
    }

    private QueryBody term(QueryTermContext term) {
        if (term.VALUES() != null) {
            return new QueryBody.Values(position(term), each(term.valuesRow(), this::row));
        }
        return term.select() != null
                ? select(term.select())
                : query(term.nestedQuery().query());
    }

    private QueryBody.ValuesRow row(ValuesRowContext row) {
        return row.built != null
                ? row.built
                : new QueryBody.ValuesRow(position(row), each(row.rowValue(), expressions::rowValue));
    }

    private QueryBody select(SelectContext select) {
        return new QueryBody.Select(
                position(select),
                select.DISTINCT() != null,
                each(select.selectItem(), this::item),
                relations.from(select.relations()),
                expressions.optional(select.where),
                select.groupBy() == null ? null : groupBy(select.groupBy()),
                expressions.optional(select.having),
                expressions.optional(select.qualify));
    }

    private SelectItem item(SelectItemContext item) {
        if (item.expression() == null) {
            return new SelectItem.Star(
                    position(item),
                    each(item.identifier(), Terminals::word),
                    item.starExcept() == null
                            ? List.of()
                            : each(item.starExcept().columnName(), ExpressionBuilder::column),
                    item.starReplace() == null ? List.of() : replacements(item.starReplace()));
        }
        return new SelectItem.Single(
                position(item),
                expressions.expression(item.expression()),
                alias(item),
                Terminals.source(item.expression()));
    }

    private List<SelectItem.Replacement> replacements(StarReplaceContext clause) {
        List<SelectItem.Replacement> replacements = new ArrayList<>();
        for (ExpressionContext value : clause.expression()) {
            AliasContext name = clause.alias(replacements.size());
            Expression.Column column =
                    new Expression.Column(position(name), List.of(Terminals.word(name.identifier())), false);
            replacements.add(new SelectItem.Replacement(column, expressions.expression(value)));
        }
        return List.copyOf(replacements);
    }

    private @Nullable String alias(SelectItemContext item) {
        if (item.alias() == null && item.STRING() == null) {
            return null;
        }
        boolean string = item.STRING() != null
                || (item.stop.getType() == TarnSqlLexer.DOUBLE_QUOTED
                        && !terminals.mode().ansiQuotes());
        return string
                ? terminals.string(item.stop)
                : Terminals.word(item.alias().identifier());
    }

    private GroupBy groupBy(GroupByContext clause) {
        Position position = position(clause);
        List<GroupingContext> elements = clause.grouping();
        if (elements.stream().allMatch(element -> element.expression() != null)) {
            List<Expression> keys = each(elements, element -> expressions.expression(element.expression()));
            return new GroupBy(
                    position, clause.ROLLUP() == null ? GroupBy.Kind.PLAIN : GroupBy.Kind.ROLLUP, keys, List.of());
        }
        if (elements.size() > 1 || clause.ROLLUP() != null) {
            throw TarnException.unsupported(
                    "ROLLUP, CUBE or GROUPING SETS beside other groupings",
                    position,
                    "List every set in one GROUPING SETS.");
        }
        GroupingContext only = elements.get(0);
        List<List<Expression>> sets = each(only.groupingSet(), set -> expressions.expressions(set.expressions()));
        return only.SETS() != null
                ? new GroupBy(position, GroupBy.Kind.GROUPING_SETS, List.of(), sets)
                : new GroupBy(
                        position,
                        only.CUBE() != null ? GroupBy.Kind.CUBE : GroupBy.Kind.ROLLUP,
                        sets.get(0),
                        List.of());
    }
}
