package dev.tarn.spark.sql;

import dev.tarn.formats.RowSource;
import dev.tarn.query.plan.Scalar;
import dev.tarn.spark.scalar.SparkScalars;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows that are written out. */
final class ValuesSql {
    private ValuesSql() {}

    /** A query whose columns are named as a {@link RowSource}'s are. */
    static String of(List<List<Scalar>> rows, List<DataType> types, SparkScalars scalars) {
        String names =
                IntStream.range(0, types.size()).mapToObj(RowSource::column).collect(Collectors.joining(", "));
        if (rows.isEmpty()) {
            String nulls =
                    types.stream().map(type -> SparkSql.typed("NULL", type)).collect(Collectors.joining(", "));
            return "SELECT * FROM (SELECT " + nulls + ") AS given(" + names + ") WHERE false";
        }
        Stream<String> lists =
                rows.stream().map(row -> row.stream().map(scalars::render).collect(Collectors.joining(", ")));
        // Spark's VALUES takes only what it can compute while it plans.
        boolean plain = rows.stream().flatMap(List::stream).allMatch(Scalar::isLiteral);
        String query = plain
                ? lists.map(list -> "(" + list + ")").collect(Collectors.joining(", ", "VALUES ", ""))
                : lists.collect(Collectors.joining(" UNION ALL SELECT ", "SELECT ", ""));
        return "SELECT * FROM (" + query + ") AS given(" + names + ")";
    }
}
