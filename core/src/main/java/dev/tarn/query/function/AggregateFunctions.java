package dev.tarn.query.function;

import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import java.util.List;

final class AggregateFunctions {
    private AggregateFunctions() {}

    static void define(Entries table) {
        counts(table);
        totals(table);
        choices(table);
        statistics(table);
        QuantileAggregates.define(table);
        CollectingAggregates.define(table);
        FrequencyAggregates.define(table);
        HistogramAggregates.define(table);
        EventAggregates.define(table);
        SketchAggregates.define(table);
    }

    private static void counts(Entries table) {
        table.add(
                        "count() bigint!",
                        "The number of rows, as `count(*)`, or of values that are not NULL. With DISTINCT it takes several.")
                .sql("@count[*]");
        table.add("count(values any...) bigint!").bind(AggregateFunctions::count);
        table.add("multi_distinct_count(values any...) bigint!", "`count(DISTINCT ...)`.")
                .bind(call -> count(call.distinct()));
        // The engine's own estimate is often a fifth off, where Doris's is within a few percent.
        table.add("approx_count_distinct ndv(x ordered) bigint!", "The number of distinct values. It is exact.")
                .bind(call -> call.distinct().builtIn("count"));
    }

    private static void totals(Entries table) {
        table.add("sum(x number) number?", "The total: a BIGINT, LARGEINT, DOUBLE, or DECIMAL of 38 digits.")
                .bind(call -> total(call).builtIn("sum"));
        table.add("sum0(x number) number!", "The total, or 0 when there are no values.")
                .bind(call -> total(call).sql("coalesce(@sum[$x], 0)"));
        table.add("multi_distinct_sum(x number) number?", "`sum(DISTINCT x)`.")
                .bind(call -> total(call).distinct().builtIn("sum"));
        table.add("multi_distinct_sum0(x number) number!", "`sum0(DISTINCT x)`.")
                .bind(call -> total(call).distinct().sql("coalesce(@sum[$x], 0)"));
        table.add(
                        "avg(x number) number?",
                        "The mean: a DOUBLE, or for a DECIMAL a DECIMAL cut off at its scale or at 4 digits, whichever is more.")
                .bind(AggregateFunctions::average);
        table.add("avg_weighted(x double, weight double) double?", "The weighted mean.")
                .sql("@sum[$x * $weight] / @sum[CASE WHEN $x IS NOT NULL THEN $weight END]");
        table.add("group_bit_and(x integer) x?", "The bits that all values have.")
                .builtIn("bit_and");
        table.add("group_bit_or(x integer) x?", "The bits that any value has.").builtIn("bit_or");
        table.add("group_bit_xor(x integer) x?", "The bits that an odd number of values have.")
                .builtIn("bit_xor");
        table.add("bool_and booland_agg(x any) boolean?", "Whether all values are true.")
                .bind(call -> truths(call).builtIn("bool_and"));
        table.add("bool_or boolor_agg(x any) boolean?", "Whether any value is true.")
                .bind(call -> truths(call).builtIn("bool_or"));
        table.add("bool_xor boolxor_agg(x any) boolean?", "Whether exactly one value is true.")
                .bind(call -> truths(call).sql("@sum[CAST($x AS TINYINT)] = 1"));
        table.add("group_concat(s any, separator text=,) text?", "The values joined; takes DISTINCT and ORDER BY.")
                .bind(AggregateFunctions::joined);
        table.add("multi_distinct_group_concat(s any, separator text=,) text?", "`group_concat(DISTINCT ...)`.")
                .bind(call -> joined(call.distinct()));
    }

    private static void choices(Entries table) {
        table.add("min(x ordered) x?", "The least value.").bind(AggregateFunctions::extreme);
        table.add("max(x ordered) x?", "The greatest value.").bind(AggregateFunctions::extreme);
        table.add("min_by(x any, key ordered) x?", "The value in the row with the least key.")
                .bind(call -> byKey(call, 1, "arg_min"));
        table.add("max_by(x any, key ordered) x?", "The value in the row with the greatest key.")
                .bind(call -> byKey(call, 1, "arg_max"));
        table.add("any_value any(x any) x?", "One of the values that are not NULL.")
                .builtIn();
    }

    private static void statistics(Entries table) {
        table.add("variance var_pop variance_pop(x double) double?", "The variance of a population.")
                .builtIn("var_pop");
        table.add("var_samp variance_samp(x double) double?", "The variance of a sample; 0 for one value.")
                .sql(ofSample("@var_samp[$x]", "@count[$x]"));
        table.add("stddev stddev_pop std(x double) double?", "The standard deviation of a population.")
                .builtIn("stddev_pop");
        table.add("stddev_samp(x double) double?", "The standard deviation of a sample; 0 for one value.")
                .sql(ofSample("@stddev_samp[$x]", "@count[$x]"));
        table.add("covar covar_pop(x double, y double) double?", "The covariance of a population.")
                .builtIn("covar_pop");
        table.add("covar_samp(x double, y double) double?", "The covariance of a sample; 0 for one pair.")
                .sql(ofSample("@covar_samp[$x, $y]", "@regr_count[$x, $y]"));
        table.add(
                        "corr corr_welford(x double, y double) double?",
                        "Pearson's correlation; 0 when either side does not vary.")
                .sql("CASE WHEN @regr_sxx[$x, $y] = 0 OR @regr_syy[$x, $y] = 0 THEN 0 ELSE @corr[$x, $y] END");
        table.add("regr_slope(y real, x real) double?", "The slope of the least-squares line.")
                .sql("nullif(@regr_slope[$y, $x], 'nan')");
        table.add("regr_intercept(y real, x real) double?", "Where the least-squares line meets x = 0.")
                .sql("nullif(@regr_intercept[$y, $x], 'nan')");
        table.add("skew skew_pop skewness(x double) double?", "The skewness of a population.")
                .sql("CASE WHEN @var_pop[$x] > 0 THEN CASE WHEN @count[$x] = 2 THEN 0"
                        + " ELSE @skewness[$x] * (@count[$x] - 2) / sqrt(@count[$x] * (@count[$x] - 1e0)) END END");
        table.add("kurt kurt_pop kurtosis(x double) double?", "The excess kurtosis of a population.")
                .builtIn("kurtosis_pop");
        table.add("sem(x double) double?", "The standard error of the mean; 0 for one value.")
                .sql(ofSample("@stddev_samp[$x] / sqrt(@count[$x])", "@count[$x]"));
        table.add(
                        "regr_sxx(y real, x real) double?",
                        "The sum of the squared distances of x from its mean, over the pairs.")
                .builtIn();
        table.add("regr_syy(y real, x real) double?", "The same of y.").builtIn();
        table.add("regr_sxy(y real, x real) double?", "The sum of the products of both distances.")
                .builtIn();
    }

    private static String ofSample(String statistic, String size) {
        return "CASE WHEN " + size + " = 1 THEN 0 ELSE " + statistic + " END";
    }

    private static Scalar count(CallSite call) {
        if (call.arguments().size() == 1) {
            return call.type(0).isSketch() && call.options().distinct()
                    ? SketchAggregates.count(call)
                    : call.builtIn("count");
        }
        if (!call.options().distinct()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "count takes several arguments only with DISTINCT",
                    "Write count(DISTINCT a, b).");
        }
        return call.aggregate((sql, invocation, engine) -> invocation.of(
                "count",
                "CASE WHEN %s IS NOT NULL THEN row(%s) END"
                        .formatted(String.join(" IS NOT NULL AND ", sql), String.join(", ", sql))));
    }

    private static CallSite total(CallSite call) {
        DataType type = call.type(0);
        return switch (type.kind()) {
            case DECIMAL -> call.returning(DecimalTypes.total(type));
            case FLOAT, DOUBLE -> call.in(DataType.DOUBLE);
            default -> call.returning(CommonTypes.widerInteger(type, DataType.BIGINT));
        };
    }

    private static Scalar average(CallSite call) {
        DataType type = call.type(0);
        if (!type.is(Kind.DECIMAL)) {
            return call.returning(DataType.DOUBLE).builtIn("avg");
        }
        DataType result = DecimalTypes.average(type);
        DataType counter = DataType.decimal(DecimalSql.SHORT_DIGITS, 0);
        return call.returning(result)
                .aggregate((sql, invocation, engine) -> DecimalSql.quotient(
                        new DecimalSql.Operand(invocation.of("sum", sql.get(0)), DecimalTypes.total(type)),
                        new DecimalSql.Operand(EngineSql.typed(invocation.of("count", sql.get(0)), counter), counter),
                        result,
                        engine));
    }

    private static Scalar joined(CallSite call) {
        String separator = EngineSql.text((String) call.requireKnown(1));
        Scalar value = call.argument(0);
        Scalar text = value.type().isText() ? value : call.functions().cast(value, DataType.STRING);
        List<SortKey> order = call.options().order();
        if (!call.options().distinct() || order.isEmpty()) {
            return call.with(List.of(text, call.argument(1)))
                    .aggregate(order, (sql, invocation, engine) -> invocation.of("string_agg", sql.get(0), separator));
        }
        if (!order.stream().allMatch(key -> key.value().equals(value))) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "With DISTINCT, group_concat can be ordered only by the value that it joins",
                    "Remove the duplicates in a subquery first.");
        }
        // The values are sorted in their own type, and only then made text.
        ZoneId zone = call.context().zone();
        return call.aggregate(
                order,
                (sql, invocation, engine) -> "list_aggregate(list_transform(%s, lambda item: %s), 'string_agg', %s)"
                        .formatted(
                                invocation.of("list", sql.get(0)),
                                CastSql.cast("item", value.type(), DataType.STRING, zone, engine),
                                separator));
    }

    /** With NULL elements first, as Doris compares arrays. The engine takes them as the greatest. */
    private static Scalar byKey(CallSite call, int key, String engineName) {
        Scalar order =
                NestedOrder.of(new SortKey(call.argument(key), false, true)).value();
        return call.with(List.of(call.argument(0), order)).builtIn(engineName);
    }

    private static Scalar extreme(CallSite call) {
        return call.type(0).isNested() ? byKey(call, 0, "arg_" + call.name()) : call.builtIn(call.name());
    }

    private static CallSite truths(CallSite call) {
        if (!call.type(0).is(Kind.BOOLEAN) && Domain.REAL.typeFor(call.argument(0)) == null) {
            throw call.invalid(0, "is " + call.type(0), "Give a BOOLEAN or a number.");
        }
        return call.in(DataType.BOOLEAN);
    }
}
