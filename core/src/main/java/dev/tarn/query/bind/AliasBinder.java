package dev.tarn.query.bind;

import dev.tarn.catalog.Securable;
import dev.tarn.engine.CastSql;
import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Scalar;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds a call of an alias function as its body, with the arguments in place of the parameters. */
final class AliasBinder {
    // Functions that each call the next twice double the expression at every level.
    private static final int MOST_PARTS = 10_000;

    record Aliases(String database, List<Statement.CreateFunction> overloads) {}

    private final Binder binder;
    private final Clause clause;

    AliasBinder(Binder binder, Clause clause) {
        this.binder = binder;
        this.clause = clause;
    }

    /** The overloads that the user may call by this name, which may start with a database. A built-in function comes first. */
    static Aliases find(String name, Binder binder) {
        int dot = name.lastIndexOf('.');
        String database = dot < 0 ? binder.database() : name.substring(0, dot);
        if (Functions.isBuiltIn(name) || binder.isDetached()) {
            return new Aliases(database, List.of());
        }
        Environment.MetastoreReader metastore = binder.environment().metastore();
        List<Statement.CreateFunction> overloads = new ArrayList<>();
        if (binder.rights().sees(Securable.database(database))) {
            overloads.addAll(metastore.aliases(database, name.substring(dot + 1)));
        }
        return new Aliases(database, overloads.isEmpty() && dot < 0 ? metastore.aliases(null, name) : overloads);
    }

    Scalar bind(Aliases aliases, List<Scalar> arguments) {
        Statement.CreateFunction function = choose(aliases.overloads(), arguments);
        try {
            return expand(function, aliases.database(), arguments);
        } catch (TarnException failure) {
            // Its place would be in the function's text, which the user is not looking at.
            throw new TarnException(failure.code(), failure.reason(), failure.fix()).because(failure);
        }
    }

    Scalar expand(Statement.CreateFunction function, String database, List<Scalar> arguments) {
        Map<String, Scalar> values = new HashMap<>();
        List<Assignment> drawn = new ArrayList<>();
        for (Identifier parameter : function.parameters()) {
            Scalar value = binder.functions()
                    .cast(arguments.get(values.size()), types(function).get(values.size()));
            values.put(
                    Names.fold(parameter.text()),
                    value.isVolatile() ? binder.symbols().column(value, drawn).reference() : value);
        }
        ExpressionBinder.Columns parameters = (column, place) -> Optional.ofNullable(
                        values.get(Names.fold(String.join(".", column.parts()))))
                .orElseGet(() -> Scope.EMPTY.resolve(column, values.keySet()).value());
        Scalar body = new ExpressionBinder(
                        binder.forAlias(database, function.function().name()),
                        Scope.EMPTY,
                        parameters,
                        clause == Clause.LAMBDA ? clause : Clause.ALIAS)
                .bind(function.body());
        check(body, function);
        return drawn.isEmpty() ? body : ExpressionBinder.let(drawn, body);
    }

    private void check(Scalar body, Statement.CreateFunction function) {
        AtomicInteger parts = new AtomicInteger();
        if (body.contains(part -> parts.incrementAndGet() > MOST_PARTS)) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The call of '" + function.function().name() + "' expands to more than " + MOST_PARTS + " parts",
                    "Compute some of its arguments in a subquery.");
        }
        // Both lambdas' parameters would have the same number.
        if (clause == Clause.LAMBDA
                && function.text().contains("->")
                && body.contains(
                        part -> part instanceof Scalar.Call call && call.name().equals("array_map"))) {
            throw TarnException.unsupported(
                    "An alias function with a lambda, inside a lambda,", null, "Write its body out.");
        }
    }

    private static Statement.CreateFunction choose(List<Statement.CreateFunction> overloads, List<Scalar> arguments) {
        return overloads.stream()
                .filter(overload -> types(overload).size() == arguments.size())
                .min(Comparator.comparingInt(overload -> IntStream.range(0, arguments.size())
                        .map(i -> cost(arguments.get(i).type(), types(overload).get(i)))
                        .sum()))
                .orElseThrow(() -> new TarnException(
                        ErrorCode.TYPE_MISMATCH,
                        "Cannot apply " + overloads.get(0).function().name().last() + " to " + arguments.size()
                                + " arguments",
                        "It takes "
                                + overloads.stream()
                                        .map(overload -> types(overload).toString())
                                        .collect(Collectors.joining(" or "))
                                + "."));
    }

    private static int cost(DataType from, DataType to) {
        if (from.is(to.kind()) || (from.isText() && to.isText())) {
            return 0;
        }
        boolean alike = (from.isNumeric() && to.isNumeric()) || (from.isDate() && to.isDate());
        int wider = to.kind().compareTo(from.kind());
        return alike ? (wider > 0 ? wider : 20 - wider) : CastSql.isPossible(from, to) ? 100 : 10_000;
    }

    private static List<DataType> types(Statement.CreateFunction function) {
        return Objects.requireNonNull(function.function().types());
    }
}
