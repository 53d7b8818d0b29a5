package dev.tarn.write;

import dev.tarn.catalog.CopyErrors;
import dev.tarn.catalog.Partition;
import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineConnection;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.Partitioning;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks and fits a load's rows as a write would, and writes nothing. */
public final class Rehearsal {
    private static final List<Field> FOUND = List.of(
            new Field("line", DataType.BIGINT),
            new Field("flaw", DataType.STRING),
            new Field("row", DataType.BIGINT),
            new Field("fault", DataType.INT),
            new Field("culprit", DataType.STRING));

    /** What one file holds. {@code first} are the first of its rejected rows. */
    public record Findings(long rows, long rejected, List<CopyErrors.BadRow> first) {}

    private final Load load;
    private final Defaults defaults;
    private final EngineConnection engine;
    private final Placing placing;

    Rehearsal(Load load, Defaults defaults) {
        this.load = load;
        this.defaults = defaults;
        engine = defaults.engine();
        TableDefinition table = defaults.table().definition();
        if (table.partitioning().kind() == Partitioning.Kind.NONE
                || table.partitioning().auto()) {
            placing = (wanted, callbacks) -> "CASE WHEN " + wanted + " THEN CAST(0 AS BIGINT) END";
        } else {
            PartitionRouter router = new PartitionRouter(
                    load.partitions().stream().map(Partition::definition).toList());
            placing = new TabletRouter(table, new FileLayout(load.partitions(), partition -> 0), router::route);
        }
    }

    /** Hands over the rows as the table's declared columns. A bad row fails the work, unless the load has a sieve. */
    public <T> T withRows(Function<RowSource, T> work) {
        List<Column> columns = defaults.table().definition().columns();
        String values = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).physicalName() + " AS " + RowSource.column(i))
                .collect(Collectors.joining(", "));
        List<Field> fields = columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
        try (Callbacks callbacks = engine.callbacks()) {
            Rejections rejections = new Rejections(load, defaults, callbacks);
            RoutedRows routed = new RoutedRows(load, load.rows(), defaults);
            String kept =
                    load.sieve() == null ? rejections.fileOrFailure(routed) + " >= 0" : rejections.hasFile(routed);
            String sql = "SELECT " + values + " FROM (" + routed.sql(placing, callbacks) + ") WHERE " + kept;
            try {
                return work.apply(new RowSource(sql, fields, load.rows().estimatedRows()));
            } catch (TarnException failure) {
                throw rejections.locate(placing).orElse(failure);
            }
        }
    }

    /** Finds the bad rows of one of the load's files, and words up to {@code most} of them. */
    public Findings examine(FileTable.Part file, boolean marked, int most) {
        int number = file.numbered().fields().size() - 1;
        String line = marked ? RowSource.column(number - 2) : "CAST(NULL AS BIGINT)";
        String flaw = marked ? RowSource.column(number - 1) : "CAST(NULL AS VARCHAR)";
        String bad = RoutedRows.FILE + " IS NULL OR " + flaw + " IS NOT NULL";
        RoutedRows routed = new RoutedRows(load, file.numbered(), defaults);
        try (Callbacks callbacks = engine.callbacks()) {
            String rows = routed.sql(placing, callbacks);
            List<@Nullable Object> counts = engine.execute(
                            "SELECT count(*), count(*) FILTER (" + bad + ") FROM (" + rows + ")")
                    .get(0);
            long rejected = ((Number) Objects.requireNonNull(counts.get(1))).longValue();
            List<CopyErrors.BadRow> first = new ArrayList<>();
            if (rejected > 0) {
                String sql = "SELECT %s, %s, %s, %s, %s FROM (%s) WHERE %s LIMIT %d"
                        .formatted(
                                line,
                                flaw,
                                RowSource.column(number),
                                RoutedRows.FAULT,
                                routed.culpritSql(),
                                rows,
                                bad,
                                Math.min(most, rejected));
                Rejections rejections = new Rejections(load, defaults, callbacks);
                try (Rows found = engine.query(sql, FOUND)) {
                    while (found.next()) {
                        first.add(worded(found, rejections));
                    }
                }
            }
            return new Findings(((Number) Objects.requireNonNull(counts.get(0))).longValue(), rejected, first);
        }
    }

    private CopyErrors.BadRow worded(Rows found, Rejections rejections) {
        Long line = (Long) found.get(0);
        Long row = (Long) found.get(2);
        if (found.get(1) instanceof String flaw) {
            return new CopyErrors.BadRow(line, row, null, flaw);
        }
        int fault = ((Long) Objects.requireNonNull(found.get(3))).intValue();
        return new CopyErrors.BadRow(
                line,
                row,
                fault == RoutedRows.NO_FAULT
                        ? null
                        : load.columns().written().get(fault).name(),
                String.valueOf(rejections
                        .failure(line == null ? "row " + row : "line " + line, fault, found.text(4))
                        .getMessage()));
    }
}
