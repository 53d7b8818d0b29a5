package dev.tarn.spark.scalar;

import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.render.Filling;
import dev.tarn.query.render.SelectBlock;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.spark.sql.Surroundings;
import dev.tarn.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints one statement's expressions, each safe beside any operator and with its type's type on Spark. */
public final class SparkScalars {
    private final Surroundings around;
    private final Executors executors;
    private final Casts casts;
    private final Filling filling = new Filling(this::render, this::let);
    /** The parameters of the lambdas around the place that is being printed. */
    private final Map<Symbol, String> parameters = new HashMap<>();

    private int lambdas;

    public SparkScalars(CallContext call, Surroundings around) {
        this.around = around;
        this.executors = new Executors(call.zone(), around);
        this.casts = new Casts(executors);
    }

    public String render(Scalar expression) {
        return expression.accept(new Printer());
    }

    /** Doris's cast: NULL where the value has no counterpart. The SQL may be repeated. */
    public String cast(String sql, DataType from, DataType to) {
        return casts.cast(sql, from, to);
    }

    /** The keys of an ORDER BY, with commas between. */
    String orderBy(List<SortKey> keys) {
        return keys.stream().map(key -> key(key) + SelectBlock.direction(key)).collect(Collectors.joining(", "));
    }

    /** What is compared for a key. */
    String key(SortKey key) {
        return filling.fill(
                List.of(key.value()),
                sql -> NestedKeys.nullsLast(sql.get(0), key.value().type()));
    }

    Executors executors() {
        return executors;
    }

    /** Spark has no other way to name a value than as the element of an array. */
    private String let(List<String> values, Function<List<String>, String> body) {
        String parameter = "v" + ++lambdas;
        List<String> names = IntStream.range(0, values.size())
                .mapToObj(i -> parameter + "." + SparkSql.member(i))
                .toList();
        return "transform(array(%s), %s -> %s)[0]".formatted(Literals.struct(values), parameter, body.apply(names));
    }

    /** The body, in which each of the references stands for the name at its place. */
    private String within(List<Scalar> references, List<String> names, Scalar body) {
        Map<Symbol, String> outer = Map.copyOf(parameters);
        for (int i = 0; i < names.size(); i++) {
            parameters.put(((Scalar.Reference) references.get(i)).symbol(), names.get(i));
        }
        String sql = render(body);
        parameters.clear();
        parameters.putAll(outer);
        return sql;
    }

    private final class Printer implements Scalar.Visitor<String> {
        @Override
        public String constant(Scalar.Constant constant) {
            return constant.source() == null
                    ? Literals.of(constant.value(), constant.type())
                    : render(constant.source());
        }

        @Override
        public String reference(Scalar.Reference reference) {
            String parameter = parameters.get(reference.symbol());
            return parameter == null ? around.column(reference.symbol()) : parameter;
        }

        @Override
        public String call(Scalar.Call call) {
            List<Scalar> parts = call.arguments();
            if (call.name().equals("array_map")) {
                String item = "v" + ++lambdas;
                return "transform(%s, %s -> %s)"
                        .formatted(
                                render(parts.get(0)), item, within(parts.subList(1, 2), List.of(item), parts.get(2)));
            }
            if (call.name().equals("let")) {
                int count = parts.size() / 2;
                List<String> values = parts.subList(count, 2 * count).stream()
                        .map(SparkScalars.this::render)
                        .toList();
                return let(values, names -> within(parts, names, parts.get(2 * count)));
            }
            // A lambda would compute an argument again for each element, and can hold no subquery.
            String sql = filling.fill(
                    parts,
                    arguments -> Templates.print(new SparkCall(call, arguments, executors)),
                    template -> parts.size() > 1 && template.contains(" -> "));
            return call.type().equals(DataType.BOOLEAN) ? "(" + sql + ")" : SparkSql.typed(sql, call.type());
        }

        @Override
        public String cast(Scalar.Cast cast) {
            return filling.fill(
                    cast.children(),
                    sql -> casts.cast(sql.get(0), cast.operand().type(), cast.type()));
        }

        @Override
        public String aggregate(Scalar.Aggregate call) {
            return Aggregates.print(new SparkAggregate(call, null, SparkScalars.this));
        }

        @Override
        public String window(Scalar.Window window) {
            return Aggregates.print(new SparkAggregate(window.function(), window, SparkScalars.this));
        }

        @Override
        public String subquery(Scalar.Subquery subquery) {
            return around.subquery(subquery);
        }
    }
}
