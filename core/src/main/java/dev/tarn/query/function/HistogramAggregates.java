package dev.tarn.query.function;

import static dev.tarn.query.function.FrequencyAggregates.count;
import static dev.tarn.query.function.FrequencyAggregates.member;
import static dev.tarn.query.function.FrequencyAggregates.value;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import dev.tarn.types.JsonValues;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.util.ArrayList;
import java.util.List;

/** Histograms, as JSON with {@code num_buckets} and {@code buckets}. */
final class HistogramAggregates {
    /** Doris halves the range of bucket sizes so often. */
    private static final int SEARCH_STEPS = 10;

    private static final int MOST_LINEAR_BUCKETS = 1_000_000;

    private HistogramAggregates() {}

    static void define(Entries table) {
        table.add(
                        "histogram hist(x ordered, buckets int=128) text!",
                        "JSON with buckets of about equally many rows: `lower`, `upper`, `ndv`, `count` and `pre_sum`.")
                .bind(call -> {
                    call.requireBetween(1, 1, Integer.MAX_VALUE);
                    return Gathering.counts(call, 0)
                            .finish(call, List.of(1), row -> equalHeights(row.list(0), row.integer(1), call.type(0)));
                });
        table.add(
                        "linear_histogram(x double, width double, offset double=0) text!",
                        "JSON with buckets of one width, which start at the offset: `lower`, `upper`, `count` and `acc_count`.")
                .bind(HistogramAggregates::linear);
    }

    private static String printed(List<Json> buckets) {
        return JsonText.print(new Json.Members(
                List.of(member("num_buckets", buckets.size()), new Json.Member("buckets", new Json.Items(buckets)))));
    }

    /** A bucket also ends when as many values remain as buckets. */
    private static String equalHeights(List<?> entries, long most, DataType type) {
        long height = height(entries, most);
        List<Json> buckets = new ArrayList<>();
        long before = 0;
        for (int start = 0, end = 1; start < entries.size(); start = end++) {
            long rows = count(entries.get(start));
            while (entries.size() - end > most - buckets.size() - 1 && rows + count(entries.get(end)) <= height) {
                rows += count(entries.get(end++));
            }
            buckets.add(new Json.Members(List.of(
                    new Json.Member("lower", new Json.Text(ValueText.of(value(entries.get(start)), type))),
                    new Json.Member("upper", new Json.Text(ValueText.of(value(entries.get(end - 1)), type))),
                    member("ndv", end - start),
                    member("count", rows),
                    member("pre_sum", before))));
            before += rows;
        }
        return printed(buckets);
    }

    /** Nearly the least number of rows in a bucket with which so many buckets suffice. */
    private static long height(List<?> entries, long buckets) {
        long rows = entries.stream().mapToLong(FrequencyAggregates::count).sum();
        if (buckets == 1) {
            return rows;
        }
        long enough = 2 * rows / (buckets - 1) + 1;
        long tooFew = 0;
        for (int step = 0; step < SEARCH_STEPS && enough > tooFew + 1; step++) {
            long middle = (enough + tooFew) / 2;
            if (bucketsNeeded(entries, middle) <= buckets) {
                enough = middle;
            } else {
                tooFew = middle;
            }
        }
        return enough;
    }

    private static long bucketsNeeded(List<?> entries, long height) {
        long buckets = 1;
        long rows = 0;
        for (Object entry : entries) {
            rows += count(entry);
            if (rows > height) {
                buckets++;
                rows = count(entry);
            }
        }
        return buckets;
    }

    private static Scalar linear(CallSite call) {
        double width = (Double) call.requireKnown(1);
        double offset = (Double) call.requireKnown(2);
        if (!(offset >= 0 && offset < width)) {
            throw call.invalid(
                    width > 0 ? 2 : 1,
                    "is " + (width > 0 ? offset : width),
                    "The offset must be from 0 to below the width.");
        }
        Scalar bucket = call.call(
                "floor", call.call("/", call.call("-", call.argument(0), call.argument(2)), call.argument(1)));
        CallSite numbered = call.with(List.of(bucket, call.argument(1), call.argument(2)));
        return Gathering.counts(numbered, 0)
                .finish(numbered, List.of(1, 2), row -> equalWidths(row.list(0), row.real(1), row.real(2)));
    }

    private static String equalWidths(List<?> entries, double width, double offset) {
        List<Json> buckets = new ArrayList<>();
        double first = entries.isEmpty() ? 0 : (Double) value(entries.get(0));
        double lower = first * width + offset;
        long total = 0;
        for (Object entry : entries) {
            double place = (Double) value(entry) - first;
            if (!(place < MOST_LINEAR_BUCKETS)) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "linear_histogram would have more than " + MOST_LINEAR_BUCKETS + " buckets",
                        "Make them wider.");
            }
            for (; buckets.size() <= place; lower += width) {
                long rows = buckets.size() == place ? count(entry) : 0;
                total += rows;
                buckets.add(new Json.Members(List.of(
                        bound("lower", lower),
                        bound("upper", lower + width),
                        member("count", rows),
                        member("acc_count", total))));
            }
        }
        return printed(buckets);
    }

    /** A whole number has a fraction here, unlike in other JSON. */
    private static Json.Member bound(String key, double bound) {
        String digits = JsonText.print(JsonValues.of(bound, DataType.DOUBLE));
        return new Json.Member(key, new Json.Numeral(new Json.Numeral(digits).isWhole() ? digits + ".0" : digits));
    }
}
