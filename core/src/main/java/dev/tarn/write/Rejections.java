package dev.tarn.write;

import dev.tarn.catalog.Table;
import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.InputVector;
import dev.tarn.engine.OutputVector;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.RejectedRows;
import dev.tarn.formats.RowSource;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stops a strict write at a row that has no file, and names that row; or reports each such row to a {@link Sieve}. */
final class Rejections {
    private static final List<Field> FOUND = List.of(
            new Field("number", DataType.BIGINT),
            new Field("fault", DataType.INT),
            new Field("culprit", DataType.STRING));

    private final Table table;
    private final Load load;
    private final EngineConnection engine;
    private final Defaults defaults;
    private final Callbacks callbacks;
    private final AtomicLong leftOut = new AtomicLong();
    private volatile boolean stopped;

    Rejections(Load load, Defaults defaults, Callbacks callbacks) {
        this.table = defaults.table();
        this.defaults = defaults;
        this.load = load;
        this.engine = defaults.engine();
        this.callbacks = callbacks;
    }

    /** SQL for a row's file, which fails the statement if there is none. */
    String fileOrFailure(RoutedRows rows) {
        String failure = callbacks.call(
                this::stop,
                List.of(DataType.INT, DataType.STRING, DataType.STRING),
                List.of(
                        RoutedRows.FAULT,
                        rows.culpritSql(),
                        rows.valuesSql(load.rows().fields().size())),
                DataType.BIGINT);
        return "CASE WHEN " + RoutedRows.FILE + " IS NULL THEN " + failure + " ELSE " + RoutedRows.FILE + " END";
    }

    /** SQL for whether a row has a file. */
    String hasFile(RoutedRows rows) {
        Sieve sieve = load.sieve();
        String report = sieve == null
                ? callbacks.call(this::count, List.of(), List.of(), DataType.BOOLEAN)
                : callbacks.call(
                        (arguments, count, results) -> report(sieve, arguments, count, results),
                        List.of(DataType.INT, DataType.STRING, DataType.STRING, DataType.BIGINT),
                        List.of(
                                RoutedRows.FAULT,
                                rows.culpritSql(),
                                rows.valuesSql(sieve.numberField()),
                                RowSource.column(sieve.numberField())),
                        DataType.BOOLEAN);
        return "CASE WHEN " + RoutedRows.FILE + " IS NULL THEN " + report + " ELSE true END";
    }

    /** If a row stopped the write, the failure for the first such row that has a place. */
    Optional<TarnException> locate(Placing router) {
        List<FileTable.Part> parts = stopped ? load.parts().get() : List.of();
        return parts.stream()
                .map(part -> search(part, router))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** How many rows a lenient write without a sieve has dropped. */
    long leftOut() {
        return leftOut.get();
    }

    private void count(List<InputVector> arguments, int rows, OutputVector results) {
        leftOut.addAndGet(rows);
        IntStream.range(0, rows).forEach(row -> results.set(row, false));
    }

    private void stop(List<InputVector> arguments, int rows, OutputVector results) {
        stopped = true;
        throw failure(
                "the row (" + arguments.get(2).get(0) + ")",
                (int) arguments.get(0).getLong(0),
                (String) arguments.get(1).get(0));
    }

    private void report(Sieve sieve, List<InputVector> arguments, int rows, OutputVector results) {
        if (arguments.get(3).isNull(0)) {
            stop(arguments, rows, results);
        }
        for (int row : IntStream.range(0, rows).toArray()) {
            long number = arguments.get(3).getLong(row);
            sieve.rejected().add(number, () -> {
                String culprit = (String) arguments.get(1).get(row);
                String reason = failure(
                                sieve.unit() + " " + number,
                                (int) arguments.get(0).getLong(row),
                                culprit)
                        .reason();
                return new RejectedRows.Row(
                        number,
                        "".equals(culprit) ? reason + "; in CSV, empty_field_as_null makes it NULL" : reason,
                        String.valueOf(arguments.get(2).get(row)));
            });
            results.set(row, false);
        }
    }

    private Optional<TarnException> search(FileTable.Part part, Placing router) {
        RoutedRows routed = new RoutedRows(load, part.numbered(), defaults);
        String sql = "SELECT %s, %s, %s FROM (%s) WHERE %s IS NULL LIMIT 1"
                .formatted(
                        RowSource.column(load.rows().fields().size()),
                        RoutedRows.FAULT,
                        routed.culpritSql(),
                        routed.sql(router, callbacks),
                        RoutedRows.FILE);
        try (Rows found = engine.query(sql, FOUND)) {
            if (!found.next()) {
                return Optional.empty();
            }
            long number = (Long) Objects.requireNonNull(found.get(0));
            long fault = (Long) Objects.requireNonNull(found.get(1));
            String culprit = found.text(2);
            return Optional.of(failure(part.place().apply(number), (int) fault, culprit));
        }
    }

    TarnException failure(String row, int fault, @Nullable String culprit) {
        if (fault != RoutedRows.NO_FAULT) {
            return Misfit.explain(row, load.columns().written().get(fault), culprit, load.fitting());
        }
        return NoPartition.in(table, load.partitions()).failure(row, culprit);
    }
}
