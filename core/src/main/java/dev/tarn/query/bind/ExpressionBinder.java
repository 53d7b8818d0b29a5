package dev.tarn.query.bind;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Comparison;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Binds the expressions of one clause. */
final class ExpressionBinder implements Expression.Visitor<Scalar> {
    /** Finds what a column name means in a clause. */
    interface Columns {
        Scalar resolve(Expression.Column column, Clause clause);
    }

    private final Binder binder;
    private final Functions functions;
    private final Scope scope;
    private final Columns columns;
    private final Clause clause;

    ExpressionBinder(Binder binder, Scope scope, Clause clause) {
        this(binder, scope, (column, unused) -> scope.resolve(column, List.of()).value(), clause);
    }

    ExpressionBinder(Binder binder, Scope scope, Columns columns, Clause clause) {
        this.binder = binder;
        this.functions = binder.functions();
        this.scope = scope;
        this.columns = columns;
        this.clause = clause;
    }

    ExpressionBinder inside(Clause inner) {
        return new ExpressionBinder(binder, scope, columns, inner);
    }

    ExpressionBinder inLambda(Columns parameters) {
        return new ExpressionBinder(binder, scope, parameters, Clause.LAMBDA);
    }

    Scalar bind(Expression expression) {
        try {
            return binder.size().expression(expression.accept(this));
        } catch (TarnException failure) {
            throw failure.at(expression.position());
        }
    }

    List<Scalar> bindAll(List<Expression> expressions) {
        return expressions.stream().map(this::bind).toList();
    }

    Scalar condition(Expression expression) {
        try {
            return functions.condition(bind(expression));
        } catch (TarnException failure) {
            throw failure.at(expression.position());
        }
    }

    @Override
    public Scalar literal(Expression.Literal literal) {
        Scalar value = new Scalar.Constant(literal.value(), literal.type());
        boolean tooLong = literal.type().is(DataType.Kind.DECIMAL256)
                && !functions.settings().wideDecimals();
        return tooLong ? functions.cast(value, DataType.DOUBLE) : value;
    }

    @Override
    public Scalar column(Expression.Column column) {
        try {
            return columns.resolve(column, clause);
        } catch (TarnException failure) {
            return member(column, failure).orElseThrow(() -> failure);
        }
    }

    /** A name with dots that is no column may be a member of a STRUCT. */
    private Optional<Scalar> member(Expression.Column column, TarnException failure) {
        List<String> parts = column.parts();
        if (parts.size() == 1 || failure.code() != ErrorCode.UNKNOWN_COLUMN) {
            return Optional.empty();
        }
        Scalar parent;
        try {
            parent = column(new Expression.Column(column.position(), parts.subList(0, parts.size() - 1), false));
        } catch (TarnException noParent) {
            return Optional.empty();
        }
        return Optional.of(parent)
                .filter(value -> value.type().is(DataType.Kind.STRUCT))
                .map(struct -> functions.scalar(
                        "struct_element", List.of(struct, new Scalar.Constant(column.name(), DataType.STRING))));
    }

    @Override
    public Scalar lambda(Expression.Lambda lambda) {
        throw LambdaBinder.misplaced();
    }

    @Override
    public Scalar call(Expression.Call call) {
        Scalar bound = function(call);
        return binder.isForeignText() ? PortableSql.call(call.function(), bound) : bound;
    }

    private Scalar function(Expression.Call call) {
        if (AggregateBinder.handles(call, functions)) {
            return new AggregateBinder(functions, this, clause).bind(call);
        }
        List<Expression> arguments = call.arguments();
        if (!arguments.isEmpty() && arguments.get(0) instanceof Expression.Lambda lambda) {
            binder.requireQuery("A lambda");
            return new LambdaBinder(functions, this, columns, clause)
                    .bind(call.function(), lambda, arguments.subList(1, arguments.size()));
        }
        if (call.arguments().stream().anyMatch(Expression.Row.class::isInstance)) {
            return RowComparisons.expand(call).accept(this);
        }
        AliasBinder.Aliases aliases = AliasBinder.find(call.function(), binder);
        return aliases.overloads().isEmpty()
                ? functions.scalar(call.function(), bindAll(arguments))
                : new AliasBinder(binder, clause).bind(aliases, bindAll(arguments));
    }

    @Override
    public Scalar caseOf(Expression.Case choice) {
        if (choice.operand() == null) {
            return branches(choice, this::condition);
        }
        Scalar operand = bind(choice.operand());
        if (!operand.isVolatile()) {
            return branches(choice, value -> functions.scalar("=", List.of(operand, bind(value))));
        }
        // Every branch must see the same draw.
        List<Assignment> named = new ArrayList<>();
        Scalar drawn = binder.symbols().column(operand, named).reference();
        Scalar body = Plans.replace(
                branches(choice, value -> functions.scalar("=", List.of(drawn, bind(value)))),
                part -> part instanceof Scalar.Subquery
                        ? binder.symbols().column(part, named).reference()
                        : null);
        return let(named, body);
    }

    /** The body, in which each symbol stands for its value, computed once. Only those values may hold subqueries. */
    static Scalar let(List<Assignment> named, Scalar body) {
        List<Scalar> parts = new ArrayList<>();
        named.forEach(assignment -> parts.add(assignment.symbol().reference()));
        named.forEach(assignment -> parts.add(assignment.value()));
        parts.add(body);
        int count = named.size();
        return new Scalar.Call(
                "let",
                parts,
                body.type(),
                new Scalar.Traits(true, false),
                (sql, engine) ->
                        EngineSql.let(sql.subList(0, count), sql.subList(count, 2 * count), sql.get(2 * count)));
    }

    private Scalar branches(Expression.Case choice, Function<Expression, Scalar> test) {
        List<Scalar> arguments = new ArrayList<>();
        for (Expression.When branch : choice.branches()) {
            arguments.add(test.apply(branch.condition()));
            arguments.add(bind(branch.result()));
        }
        arguments.add(choice.otherwise() == null ? new Scalar.Constant(null, DataType.NULL) : bind(choice.otherwise()));
        return functions.scalar("case", arguments);
    }

    @Override
    public Scalar cast(Expression.Cast cast) {
        Scalar operand = bind(cast.operand());
        if (binder.isForeignText()) {
            PortableSql.requireCast(operand.type(), cast.type());
        }
        return functions.explicitCast(operand, cast.type(), cast.lenient());
    }

    @Override
    public Scalar row(Expression.Row row) {
        throw RowComparisons.misplaced(row.position());
    }

    @Override
    public Scalar subquery(Expression.Subquery subquery) {
        Plan plan = subquery(subquery.query(), 1).plan();
        return new Scalar.Subquery(Scalar.Subquery.Form.VALUE, List.of(), "", plan);
    }

    @Override
    public Scalar exists(Expression.Exists exists) {
        Plan plan = binder.query(exists.query(), scope).plan();
        return new Scalar.Subquery(Scalar.Subquery.Form.EXISTS, List.of(), "", plan);
    }

    @Override
    public Scalar inSubquery(Expression.InSubquery in) {
        return any(RowComparisons.members(in.operand()), "=", in.query());
    }

    @Override
    public Scalar quantified(Expression.Quantified test) {
        List<Expression> operand = List.of(test.operand());
        return test.all()
                ? functions.scalar(
                        "not",
                        List.of(any(
                                operand,
                                Comparison.of(test.operator()).negated().sql(),
                                test.query())))
                : any(operand, Comparison.of(test.operator()).sql(), test.query());
    }

    private Scalar any(List<Expression> operands, String comparison, Query query) {
        Bound rows = members(subquery(query, operands.size()));
        List<Scalar> left = new ArrayList<>();
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            Scalar operand = bind(operands.get(i));
            types.add(functions.comparisonType(
                    List.of(operand, rows.attributes().get(i).value())));
            left.add(functions.cast(operand, types.get(i)));
        }
        return new Scalar.Subquery(Scalar.Subquery.Form.ANY, left, comparison, binder.cast(rows, types));
    }

    /** A lone column of bitmaps stands for all the numbers in them. */
    private Bound members(Bound rows) {
        Scalar first = rows.attributes().get(0).value();
        if (rows.attributes().size() > 1 || !first.type().is(DataType.Kind.BITMAP)) {
            return rows;
        }
        Scalar numbers = functions.scalar("bitmap_to_array", List.of(first));
        Symbol number = binder.symbols().next("", numbers.type().child(0));
        return new Bound(
                new Plan.Project(new Plan.Unnest(rows.plan(), numbers, number), List.of(number)),
                List.of(new Attribute("", number, false)));
    }

    private Bound subquery(Query query, int width) {
        Bound rows = binder.query(query, scope);
        if (rows.attributes().size() != width) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "This subquery gives " + rows.attributes().size() + " columns",
                    query.position(),
                    "It must give " + width + " here.");
        }
        return rows;
    }

    @Override
    public Scalar variable(Expression.Variable variable) {
        return binder.environment().variables().apply(variable);
    }

    @Override
    public Scalar defaultValue(Expression.Default marker) {
        throw new TarnException(
                ErrorCode.INVALID_STATEMENT,
                "DEFAULT has no meaning here",
                "Use it as a whole value in INSERT … VALUES.");
    }
}
