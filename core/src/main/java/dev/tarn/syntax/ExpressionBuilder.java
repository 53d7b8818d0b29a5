package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.grammar.TarnSqlParser.ArgumentContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ArgumentsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ArrayContext;
import dev.tarn.syntax.grammar.TarnSqlParser.BinaryContext;
import dev.tarn.syntax.grammar.TarnSqlParser.BracesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.BucketContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CallContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CastContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ChoiceContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ColumnContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ColumnNameContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ConvertContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExistsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExpressionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExpressionsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExtractContext;
import dev.tarn.syntax.grammar.TarnSqlParser.OrderByContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ParenthesizedContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PlainLiteralContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PositionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RowValueContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ScalarSubqueryContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SortItemContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SubstringContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TrimContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TypedLiteralContext;
import dev.tarn.syntax.grammar.TarnSqlParser.VariableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.VariableValueContext;
import dev.tarn.syntax.tree.Argument;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Expression.Call;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.SortItem;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds expressions. It visits the grammar's primaries, and turns their special forms into plain calls. */
final class ExpressionBuilder extends TarnSqlBaseVisitor<Expression> {
    private static final Set<String> CALLED_WITHOUT_PARENTHESES = Set.of(
            "current_date",
            "current_time",
            "current_timestamp",
            "localtime",
            "localtimestamp",
            "current_user",
            "session_user");

    private final QueryBuilder queries;
    private final LiteralBuilder literals;
    private final OperatorBuilder operators;
    private final CallBuilder calls;

    ExpressionBuilder(Terminals terminals, QueryBuilder queries, ChainBudget chains) {
        this.queries = queries;
        literals = new LiteralBuilder(terminals);
        operators = new OperatorBuilder(this, queries, chains);
        calls = new CallBuilder(this, operators);
    }

    Expression expression(ExpressionContext expression) {
        return operators.expression(expression);
    }

    @Nullable
    Expression optional(@Nullable ExpressionContext expression) {
        return expression == null ? null : expression(expression);
    }

    List<Expression> expressions(@Nullable ExpressionsContext list) {
        return list == null ? List.of() : each(list.expression(), operators::expression);
    }

    Expression literal(Token token) {
        return literals.literal(token);
    }

    Expression rowValue(RowValueContext value) {
        return value.expression() != null ? expression(value.expression()) : literals.rowValue(value);
    }

    List<SortItem> orderBy(@Nullable OrderByContext clause) {
        return clause == null ? List.of() : each(clause.sortItem(), this::sortItem);
    }

    private SortItem sortItem(SortItemContext item) {
        boolean descending = item.DESC() != null;
        return new SortItem(
                position(item),
                expression(item.expression()),
                descending,
                item.NULLS() == null ? !descending : item.FIRST() != null);
    }

    List<Argument> arguments(@Nullable ArgumentsContext list) {
        return list == null ? List.of() : each(list.argument(), this::argument);
    }

    private Argument argument(ArgumentContext argument) {
        String name = argument.identifier() == null ? null : Terminals.word(argument.identifier());
        return new Argument(position(argument), name, expression(argument.expression()));
    }

    static Expression.Column column(ColumnNameContext column) {
        Name name = Terminals.name(column.qualifiedName());
        return new Expression.Column(
                name.position(),
                name.parts(),
                name.parts().size() == 1 && column.start.getType() == TarnSqlLexer.DOUBLE_QUOTED);
    }

    static Expression.Variable variable(VariableContext variable) {
        Position position = position(variable);
        if (variable.USER_VARIABLE() != null) {
            return new Expression.Variable(
                    position,
                    Expression.Variable.Scope.USER,
                    Terminals.unquote(variable.getText().substring(1)));
        }
        String text = variable.getText().substring(2);
        int dot = text.startsWith("`") ? -1 : text.indexOf('.');
        Expression.Variable.Scope scope = switch (dot < 0 ? "session" : Names.fold(text.substring(0, dot))) {
            case "session", "local" -> Expression.Variable.Scope.SESSION;
            case "global" -> Expression.Variable.Scope.GLOBAL;
            default -> throw SyntaxErrors.error("Unknown scope in @@" + text, position, "Use SESSION or GLOBAL.");
        };
        return new Expression.Variable(position, scope, Terminals.unquote(text.substring(dot + 1)));
    }

    @Override
    public Expression visitVariableValue(VariableValueContext value) {
        return variable(value.variable());
    }

    @Override
    public Expression visitPlainLiteral(PlainLiteralContext literal) {
        return literals.literal(literal.token);
    }

    @Override
    public Expression visitTypedLiteral(TypedLiteralContext literal) {
        return literals.typed(literal);
    }

    /** BINARY changes nothing, since text always compares byte by byte. */
    @Override
    public Expression visitBinary(BinaryContext binary) {
        return binary.columnName() == null ? literals.literal(binary.stop) : named(binary.columnName());
    }

    @Override
    public Expression visitColumn(ColumnContext column) {
        return named(column.columnName());
    }

    private Expression named(ColumnNameContext name) {
        if (name.qualifiedName().getChildCount() == 1) {
            if (name.start.getType() == TarnSqlLexer.DOUBLE_QUOTED) {
                return literals.doubleQuoted(name.start);
            }
            String word = Names.fold(name.start.getText());
            if (CALLED_WITHOUT_PARENTHESES.contains(word)) {
                return new Call(position(name), word, List.of());
            }
        }
        return column(name);
    }

    @Override
    public Expression visitCall(CallContext call) {
        return calls.call(call);
    }

    @Override
    public Expression visitParenthesized(ParenthesizedContext list) {
        List<Expression> values = expressions(list.expressions());
        return values.size() == 1 ? values.get(0) : new Expression.Row(position(list), values);
    }

    @Override
    public Expression visitScalarSubquery(ScalarSubqueryContext scalar) {
        return new Expression.Subquery(
                position(scalar), queries.query(scalar.subquery().query()));
    }

    @Override
    public Expression visitExists(ExistsContext exists) {
        return new Expression.Exists(
                position(exists), queries.query(exists.nestedQuery().query()));
    }

    @Override
    public Expression visitChoice(ChoiceContext choice) {
        return new Expression.Case(
                position(choice),
                optional(choice.subject),
                each(
                        choice.branch(),
                        branch -> new Expression.When(
                                expression(branch.expression(0)), expression(branch.expression(1)))),
                optional(choice.otherwise));
    }

    @Override
    public Expression visitCast(CastContext cast) {
        return new Expression.Cast(
                position(cast),
                expression(cast.expression()),
                TypeBuilder.castType(cast.castType()),
                cast.TRY_CAST() != null);
    }

    @Override
    public Expression visitConvert(ConvertContext convert) {
        Expression operand = expression(convert.expression());
        if (convert.castType() != null) {
            return new Expression.Cast(position(convert), operand, TypeBuilder.castType(convert.castType()), false);
        }
        CallBuilder.requireUtf8(convert.identifier());
        return new Expression.Cast(position(convert), operand, DataType.STRING, false);
    }

    @Override
    public Expression visitExtract(ExtractContext extract) {
        String unit = Names.fold(Terminals.word(extract.identifier()));
        String function = switch (unit) {
            case "dow" -> "dayofweek";
            case "doy" -> "dayofyear";
            default -> unit;
        };
        return new Call(position(extract), function, List.of(expression(extract.expression())));
    }

    @Override
    public Expression visitPosition(PositionContext search) {
        List<Expression> arguments = new ArrayList<>(List.of(operators.value(search.value())));
        arguments.addAll(expressions(search.expressions()));
        return new Call(position(search), "locate", List.copyOf(arguments));
    }

    @Override
    public Expression visitBucket(BucketContext bucket) {
        List<Expression> arguments = new ArrayList<>(List.of(expression(bucket.expression())));
        arguments.addAll(expressions(bucket.expressions()));
        return new Call(position(bucket), "interval", List.copyOf(arguments));
    }

    @Override
    public Expression visitSubstring(SubstringContext substring) {
        return new Call(position(substring), "substring", each(substring.expression(), this::expression));
    }

    @Override
    public Expression visitTrim(TrimContext trim) {
        List<Expression> arguments = each(trim.expression(), this::expression);
        if (trim.FROM() != null && arguments.size() == 2) {
            arguments = List.of(arguments.get(1), arguments.get(0));
        }
        String side = trim.LEADING() != null ? "l" : trim.TRAILING() != null ? "r" : "";
        return new Call(position(trim), side + "trim", arguments);
    }

    @Override
    public Expression visitBraces(BracesContext braces) {
        List<Expression> arguments = new ArrayList<>();
        braces.entry().forEach(entry -> arguments.addAll(each(entry.expression(), this::expression)));
        boolean map = arguments.size() == 2 * braces.entry().size();
        if (!map && arguments.size() != braces.entry().size()) {
            throw SyntaxErrors.error(
                    "Only some values here have a key", position(braces), "Write {key: value, …} or {value, …}.");
        }
        return new Call(position(braces), map ? "map" : "struct", List.copyOf(arguments));
    }

    @Override
    public Expression visitArray(ArrayContext array) {
        return new Call(position(array), "array", expressions(array.expressions()));
    }
}
