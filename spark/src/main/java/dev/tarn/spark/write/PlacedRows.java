package dev.tarn.spark.write;

import dev.tarn.formats.RowSource;
import dev.tarn.spark.executor.Parcel;
import dev.tarn.spark.executor.RowPlacer;
import dev.tarn.spark.sql.SparkQuery;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The statements that put the rows of a query, whose columns are named as a {@link RowSource}'s are, through a placer. */
final class PlacedRows {
    /** How rows come to the tasks that write them. */
    enum Route {
        /** Where they are, as they are. */
        STAY,
        /** Where they are, in the order of their keys. */
        SORT,
        /** To the task of their share, in the order of their keys. */
        SHUFFLE,
        /** The same, and those with equal keys in the order of the query. */
        SHUFFLE_IN_ORDER
    }

    private PlacedRows() {}

    /** The key and the row of each, first. */
    static SparkQuery routed(SparkQuery rows, RowPlacer placer, Route route) {
        String order = switch (route) {
            case STAY -> "";
            case SORT -> " SORT BY key";
            case SHUFFLE -> " DISTRIBUTE BY share SORT BY key";
            case SHUFFLE_IN_ORDER -> " DISTRIBUTE BY share SORT BY key, arrival";
        };
        boolean numbered = route == Route.SHUFFLE_IN_ORDER;
        return rows.with("SELECT placed.key, placed.row, placed.share%s FROM (SELECT %s AS placed%s FROM (%s))%s"
                        .formatted(
                                numbered ? ", arrival" : "",
                                call(placer),
                                numbered ? ", monotonically_increasing_id() AS arrival" : "",
                                rows.sql(),
                                order))
                .requiring(new ExecutorCode());
    }

    /** The different placed rows. NULL stands for those that were left out. */
    static SparkQuery distinct(SparkQuery rows, RowPlacer placer) {
        return rows.with("SELECT DISTINCT %s.row FROM (%s)".formatted(call(placer), rows.sql()))
                .requiring(new ExecutorCode());
    }

    private static String call(RowPlacer placer) {
        String inputs = IntStream.range(0, placer.inputs().size())
                .mapToObj(RowSource::column)
                .collect(Collectors.joining(", "));
        return "%s(X'%s', struct(%s))"
                .formatted(ExecutorCode.FUNCTION, HexFormat.of().formatHex(Parcel.pack(placer)), inputs);
    }
}
