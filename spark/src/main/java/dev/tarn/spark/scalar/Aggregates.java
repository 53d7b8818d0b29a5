package dev.tarn.spark.scalar;

import com.google.common.base.Splitter;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The aggregates and window functions, under the names that the binder gives them. Here are those that Spark merges in parts. */
final class Aggregates {
    private static final Aggregates ALL = new Aggregates();
    /** A wide number's 76 digits are added up in runs of so many. */
    private static final int RUN = 19;

    private final Map<String, Function<SparkAggregate, String>> byName = new HashMap<>();

    private Aggregates() {
        totals();
        choices();
        statistics();
        CollectingAggregates.define(this);
        Windows.define(this);
    }

    static String print(SparkAggregate call) {
        Function<SparkAggregate, String> printer = ALL.byName.get(call.call().name());
        if (printer == null) {
            throw call.refusal("");
        }
        return SparkSql.typed(printer.apply(call), call.call().type());
    }

    /** Several names have spaces between. */
    void add(String names, Function<SparkAggregate, String> printer) {
        Splitter.on(' ').split(names).forEach(name -> byName.put(name, printer));
    }

    private void add(String names, String template) {
        add(names, call -> call.sql(template));
    }

    private void totals() {
        add("count multi_distinct_count approx_count_distinct bitmap_union_int", Aggregates::count);
        add("sum multi_distinct_sum", Aggregates::sum);
        add("sum0 multi_distinct_sum0", call -> {
            DataType type = call.call().type();
            Object zero = Conversions.cast(0L, DataType.INT, type, ZoneOffset.UTC);
            return "coalesce(" + SparkSql.typed(sum(call), type) + ", " + Literals.of(zero, type) + ")";
        });
        add("avg", Aggregates::average);
        add(
                "avg_weighted",
                "CASE WHEN %2$s = 0 THEN %1$s * double('inf') ELSE %1$s / %2$s END"
                        .formatted("@sum[$0 * $1]", "@sum[IF($0 IS NULL, NULL, $1)]"));
        add("group_bit_and group_bit_or group_bit_xor", call -> {
            String name = call.call().name();
            return Casts.isWide(call.type(0))
                    ? CollectingAggregates.ofAll(call, name)
                    : call.of(name.substring("group_".length()), call.argument(0));
        });
        add("bool_and", "@bool_and[$0]");
        add("bool_or", "@bool_or[$0]");
        add("bool_xor", "@sum[CAST($0 AS INT)] = 1");
        add(
                "grouping",
                call -> call.arguments().stream()
                        .map(key -> "grouping(" + key + ")")
                        .reduce("0L", (higher, bit) -> "(" + higher + " * 2 + " + bit + ")"));
    }

    /** The least of the distinct values is the least of all. Of nested values, the second argument is the key. */
    private void choices() {
        add("min max min_by max_by", call -> {
            String name = call.call().name();
            String choice = call.arguments().size() == 1
                    ? name + "($0)"
                    : name.substring(0, 3) + "_by($0, IF($0 IS NULL, NULL, $1))";
            return call.over(SparkCall.fill(choice, call.arguments()), true);
        });
        add("any_value", call -> call.over("first(" + call.argument(0) + ", true)", true));
    }

    private void statistics() {
        add("variance", "@var_pop[$0]");
        add("var_samp", ofSample("@var_samp[$0]", "@count[$0]"));
        add("stddev", "@stddev_pop[$0]");
        add("stddev_samp", ofSample("@stddev_samp[$0]", "@count[$0]"));
        add("covar", "@covar_pop[$*]");
        add("covar_samp", ofSample("@covar_samp[$*]", "@count[$0 + $1]"));
        // Spark's own correlation fails where a side does not vary.
        add(
                "corr",
                "CASE WHEN @regr_sxx[$*] = 0 OR @regr_syy[$*] = 0 THEN 0"
                        + " ELSE @regr_sxy[$*] / sqrt(@regr_sxx[$*]) / sqrt(@regr_syy[$*]) END");
        add(
                "regr_slope regr_intercept regr_sxx regr_syy regr_sxy",
                call -> call.sql("@" + call.call().name() + "[$*]"));
        add("skew", "@skewness[$0]");
        add("kurt", "@kurtosis[$0]");
        add("sem", ofSample("@stddev_samp[$0] / sqrt(greatest(@count[$0], 1))", "@count[$0]"));
        add("median", "@percentile[$0, 0.5D]");
        add("percentile", call -> call.sql("@percentile[$0, " + Literals.of(call.known(1), DataType.DOUBLE) + "]"));
        add("percentile_array", call -> {
            DataType type = call.call().type();
            String fractions = Literals.of(Conversions.cast(call.known(1), call.type(1), type, ZoneOffset.UTC), type);
            return "coalesce(" + call.of("percentile", call.argument(0) + ", " + fractions) + ", array())";
        });
    }

    private static String ofSample(String statistic, String size) {
        return "CASE WHEN " + size + " = 1 THEN 0 ELSE " + statistic + " END";
    }

    private static String count(SparkAggregate call) {
        List<String> values = call.arguments();
        if (values.size() > 1) {
            return call.of(
                    "count",
                    "IF(%s IS NULL, NULL, %s)".formatted(String.join(" IS NULL OR ", values), Literals.struct(values)));
        }
        if (values.isEmpty()) {
            return call.of("count", "1");
        }
        return call.type(0).isSketch() && call.call().distinct()
                ? CollectingAggregates.countUnited(call)
                : call.sql("@count[$0]");
    }

    private static String sum(SparkAggregate call) {
        return Casts.isWide(call.type(0)) ? wideTotal(call, "1L") : call.sql("@sum[$0]");
    }

    private static String average(SparkAggregate call) {
        DataType type = call.type(0);
        String count = call.sql("@count[$0]");
        if (Casts.isWide(type)) {
            return wideTotal(call, count);
        }
        if (!type.isDecimal()) {
            // The mean of BIGINTs does not overflow where their sum does.
            String sum = type.is(DataType.Kind.BIGINT) ? call.sql("@sum[CAST($0 AS DECIMAL(28))]") : sum(call);
            return "try_divide(CAST(" + sum + " AS DOUBLE), " + count + ")";
        }
        DataType total = DataType.decimal(DataType.MAX_DECIMAL_PRECISION, type.scale());
        return call.standIn("/", List.of(total, DataType.BIGINT), call.call().type(), sum(call), count);
    }

    /** The digits of a negative number are each taken from 9. */
    private static String wideTotal(SparkAggregate call, String divisor) {
        if (call.call().distinct()) {
            String all = call.collected(call.argument(0));
            List<DataType> parameters = List.of(DataType.array(call.type(0)), DataType.BIGINT);
            return call.standIn("share_of_total", parameters, call.call().type(), all, divisor);
        }
        String sums = IntStream.range(0, DataType.MAX_DECIMAL256_PRECISION / RUN)
                .mapToObj(run -> call.sql("@sum[CAST(substring($0, %s, %s) AS DECIMAL(27)) - IF($0 < 'p', %s, 0)]"
                        .formatted(2 + run * RUN, RUN, "9".repeat(RUN))))
                .collect(Collectors.joining(", ", "array(", ")"));
        DataType runs = DataType.array(DataType.decimal(DataType.MAX_DECIMAL_PRECISION, 0));
        return call.standIn(
                "wide_total",
                List.of(runs, DataType.INT, DataType.INT, DataType.BIGINT),
                call.call().type(),
                sums,
                String.valueOf(RUN),
                String.valueOf(call.type(0).scale()),
                divisor);
    }
}
