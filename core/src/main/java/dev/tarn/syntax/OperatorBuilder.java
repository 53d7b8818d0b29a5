package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.ConditionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExpressionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.OperandContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PredicateContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SelectorContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ValueContext;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Expression.Call;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Applies precedence to the grammar's flat lists of operators, and makes each operator a call at its own place. */
final class OperatorBuilder {
    /** Loosest first. */
    private static final int[] CONNECTIVES = {TarnSqlParser.OR, TarnSqlParser.XOR, TarnSqlParser.AND};

    private static final int COMPARISON = 1;

    private final ExpressionBuilder primaries;
    private final QueryBuilder queries;
    private final ChainBudget chains;

    OperatorBuilder(ExpressionBuilder primaries, QueryBuilder queries, ChainBudget chains) {
        this.primaries = primaries;
        this.queries = queries;
        this.chains = chains;
    }

    Expression expression(ExpressionContext expression) {
        Expression first = connected(expression);
        if (expression.body == null) {
            return first;
        }
        List<String> parameters = new ArrayList<>();
        for (Expression parameter : first instanceof Expression.Row row ? row.values() : List.of(first)) {
            if (!(parameter instanceof Expression.Column column)
                    || column.parts().size() > 1) {
                throw SyntaxErrors.error(
                        "A lambda's parameter must be a plain name",
                        parameter.position(),
                        "A JSON path after -> starts with $.");
            }
            parameters.add(column.name());
        }
        return new Expression.Lambda(position(expression), List.copyOf(parameters), expression(expression.body));
    }

    private Expression connected(ExpressionContext expression) {
        if (expression.connectives.isEmpty()) {
            return condition(expression.condition(0));
        }
        int links = (int) expression.connectives.stream()
                .filter(token -> token.getType() == TarnSqlParser.XOR)
                .count();
        chains.enter(links, expression);
        List<Expression> conditions = each(expression.condition(), this::condition);
        chains.leave(links);
        return connect(conditions, expression.connectives, 0);
    }

    /** An argument of a function, which may be an interval. */
    Term argument(ExpressionContext argument) {
        ConditionContext first = argument.condition(0);
        return argument.getChildCount() == 1 && first.getChildCount() == 1
                ? term(first.value())
                : new Term.Value(expression(argument));
    }

    /** Splits at the connective of this level, and leaves the parts to the tighter ones. */
    private static Expression connect(List<Expression> conditions, List<Token> connectives, int level) {
        if (connectives.isEmpty()) {
            return conditions.get(0);
        }
        List<Expression> parts = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= connectives.size(); end++) {
            if (end == connectives.size() || connectives.get(end).getType() == CONNECTIVES[level]) {
                parts.add(connect(conditions.subList(start, end + 1), connectives.subList(start, end), level + 1));
                start = end + 1;
            }
        }
        Expression result = parts.get(0);
        if (parts.size() > 1 && CONNECTIVES[level] != TarnSqlParser.XOR) {
            return flattened(CONNECTIVES[level] == TarnSqlParser.OR ? "or" : "and", result.position(), parts);
        }
        for (Expression part : parts.subList(1, parts.size())) {
            result = call(result.position(), "xor", result, part);
        }
        return result;
    }

    private static Call flattened(String function, Position position, List<Expression> parts) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression part : parts) {
            if (part instanceof Call call && call.equals(new Call(call.position(), function, call.arguments()))) {
                arguments.addAll(call.arguments());
            } else {
                arguments.add(part);
            }
        }
        return new Call(position, function, List.copyOf(arguments));
    }

    private Expression condition(ConditionContext condition) {
        int links = condition.getChildCount() - 1;
        if (links == 0) {
            return value(condition.value());
        }
        chains.enter(links, condition);
        Expression result = value(condition.value());
        List<PredicateContext> predicates = condition.predicate();
        for (PredicateContext predicate : predicates) {
            Expression test = predicate(result, predicate);
            boolean negated = (predicate.NOT() != null) != (predicate.DISTINCT() != null);
            result = negated ? call(test.position(), "not", test) : test;
        }
        for (int nots = links - predicates.size(); nots > 0; nots--) {
            result = call(position(condition), "not", result);
        }
        chains.leave(links);
        return result;
    }

    private Expression predicate(Expression subject, PredicateContext predicate) {
        Position position = position(predicate);
        if (predicate.subquery() != null) {
            return new Expression.InSubquery(
                    position, subject, queries.query(predicate.subquery().query()));
        }
        List<Expression> arguments = new ArrayList<>(List.of(subject));
        if (predicate.IN() != null) {
            arguments.addAll(primaries.expressions(predicate.expressions()));
            return arguments.size() == 2 && arguments.get(1) instanceof Expression.Subquery twiceEnclosed
                    ? new Expression.InSubquery(position, subject, twiceEnclosed.query())
                    : new Call(position, "in", List.copyOf(arguments));
        }
        arguments.addAll(each(predicate.value(), this::value));
        return new Call(position, predicateName(predicate), List.copyOf(arguments));
    }

    private static String predicateName(PredicateContext predicate) {
        if (predicate.IS() != null) {
            return predicate.truth == null ? "<=>" : "is_" + Names.fold(predicate.truth.getText());
        }
        if (predicate.BETWEEN() != null) {
            return "between";
        }
        return predicate.LIKE() != null ? "like" : "regexp";
    }

    Expression value(ValueContext value) {
        return term(value).asValue();
    }

    private Term term(ValueContext value) {
        if (value.operators.isEmpty()) {
            return operand(value.operand(0));
        }
        chains.enter(value.operators.size(), value);
        Deque<Term> operands = new ArrayDeque<>(each(value.operand(), this::operand));
        chains.leave(value.operators.size());
        return climb(operands, new ArrayDeque<>(value.operators), COMPARISON);
    }

    /** Takes operands for as long as the operators bind at least this tightly. */
    private static Term climb(Deque<Term> operands, Deque<Token> operators, int weakest) {
        Term left = operands.remove();
        while (!operators.isEmpty() && precedence(operators.element()) >= weakest) {
            Token operator = operators.remove();
            left = new Term.Value(binary(left, operator, climb(operands, operators, precedence(operator) + 1)));
        }
        return left;
    }

    /** Doris's order. Concatenation binds tightest, as in MySQL, so that {@code a || b = c} compares the joined text. */
    private static int precedence(Token operator) {
        return switch (operator.getType()) {
            case TarnSqlParser.CONCAT -> 7;
            case TarnSqlParser.CARET -> 6;
            case TarnSqlParser.STAR, TarnSqlParser.SLASH, TarnSqlParser.PERCENT, TarnSqlParser.MOD, TarnSqlParser.DIV ->
                5;
            case TarnSqlParser.PLUS, TarnSqlParser.DASH -> 4;
            case TarnSqlParser.AMPERSAND -> 3;
            case TarnSqlParser.PIPE -> 2;
            default -> COMPARISON;
        };
    }

    private static Expression binary(Term left, Token operator, Term right) {
        Position position = position(operator);
        String name = operatorName(operator);
        if (right instanceof Term.Period period && (name.equals("+") || name.equals("-"))) {
            return period.shift(position, left.asValue(), name.equals("+"));
        }
        if (left instanceof Term.Period period && name.equals("+")) {
            return period.shift(position, right.asValue(), true);
        }
        if (right instanceof Term.Quantifier quantifier && precedence(operator) == COMPARISON && !name.equals("<=>")) {
            return new Expression.Quantified(position, left.asValue(), name, quantifier.all(), quantifier.query());
        }
        List<Expression> arguments = List.of(left.asValue(), right.asValue());
        return name.equals("concat") ? flattened(name, position, arguments) : new Call(position, name, arguments);
    }

    private static String operatorName(Token operator) {
        return switch (operator.getType()) {
            case TarnSqlParser.CONCAT -> "concat";
            case TarnSqlParser.MOD -> "%";
            case TarnSqlParser.EQ -> "=";
            case TarnSqlParser.NE -> "<>";
            case TarnSqlParser.LE -> "<=";
            case TarnSqlParser.GE -> ">=";
            default -> Names.fold(operator.getText());
        };
    }

    private Term operand(OperandContext operand) {
        if (operand.unit != null) {
            return new Term.Period(position(operand), amount(value(operand.value())), operand.unit);
        }
        if (operand.quantifier != null) {
            return new Term.Quantifier(
                    position(operand),
                    operand.ALL() != null,
                    queries.query(operand.subquery().query()));
        }
        if (operand.collation != null) {
            requireOwnCollation(operand.collation);
        }
        return new Term.Value(operand.getChildCount() == 1 ? operand.primary().accept(primaries) : signed(operand));
    }

    /** Naming the only collation changes nothing, and Connector/J does so in its metadata queries. */
    private static void requireOwnCollation(Token collation) {
        String name = collation.getText().replace("'", "");
        if (!Names.same(name, Names.COLLATION)) {
            throw TarnException.unsupported(
                    "COLLATE " + name,
                    position(collation),
                    "Text is compared as " + Names.COLLATION + ". Use lower() to ignore letter case.");
        }
    }

    /** Standard SQL quotes the amount of an interval. */
    private static Expression amount(Expression amount) {
        return amount instanceof Expression.Literal literal
                        && literal.value() instanceof String text
                        && text.matches("[+-]?\\d{1,18}")
                ? LiteralBuilder.integer(amount.position(), Long.parseLong(text))
                : amount;
    }

    private Expression signed(OperandContext operand) {
        List<SelectorContext> selectors = operand.selector();
        int links = operand.signs.size() + selectors.size();
        chains.enter(links, operand);
        Deque<Token> signs = new ArrayDeque<>(operand.signs);
        Token first = operand.primary().start;
        boolean number = first.getType() == TarnSqlLexer.INTEGER || first.getType() == TarnSqlLexer.NUMBER;
        Expression result = number && !signs.isEmpty() && signs.getLast().getType() == TarnSqlLexer.DASH
                ? LiteralBuilder.number(position(signs.removeLast()), first, true)
                : operand.primary().accept(primaries);
        for (SelectorContext selector : selectors) {
            result = selected(result, selector);
        }
        while (!signs.isEmpty()) {
            Token sign = signs.removeLast();
            if (sign.getType() != TarnSqlLexer.PLUS) {
                result = call(position(sign), sign.getType() == TarnSqlLexer.DASH ? "negate" : "~", result);
            }
        }
        chains.leave(links);
        return result;
    }

    private Expression selected(Expression whole, SelectorContext selector) {
        Position position = position(selector);
        if (selector.path != null) {
            String function = selector.PATH_ARROW() != null ? "json_extract" : "json_extract_string";
            return call(position, function, whole, primaries.literal(selector.path));
        }
        if (selector.identifier() != null) {
            return call(
                    position,
                    "struct_element",
                    whole,
                    LiteralBuilder.text(position, Terminals.word(selector.identifier())));
        }
        List<Expression> arguments = new ArrayList<>(List.of(whole));
        arguments.addAll(each(selector.value(), this::value));
        return new Call(
                position(selector.value(0)),
                selector.getChildCount() == 3 ? "element_at" : "array_slice",
                List.copyOf(arguments));
    }

    private static Call call(Position position, String function, Expression... arguments) {
        return new Call(position, function, List.of(arguments));
    }
}
