package dev.tarn.query.scan;

import dev.tarn.catalog.Content;
import dev.tarn.catalog.DataFile;
import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableModel;
import dev.tarn.storage.Reads;
import dev.tarn.storage.Storage;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SQL for the rows of data files. Columns have their physical names, and may include an {@link Address}. */
public final class FileReader {
    private final Storage storage;
    private final EngineConnection engine;
    private final Copy copy;
    private final ShortcutUse use;

    /** A faster source for the rows of some files. */
    public interface Copy {
        Copy NONE = (files, columns) -> Optional.empty();

        Optional<Copied> read(List<DataFile> files, List<Column> columns);
    }

    /** SQL for the rows that are not deleted, of all the files but {@code others}. */
    public record Copied(String sql, List<DataFile> others, boolean behind) {}

    /** Parquet files that one call can read: they agree on the wanted columns' types and on needing a filter. */
    private record Group(List<Optional<DataType>> types, boolean hasDeleted) {}

    public FileReader(Storage storage, EngineConnection engine) {
        this(storage, engine, Copy.NONE, ShortcutUse.UNCOUNTED);
    }

    public FileReader(Storage storage, EngineConnection engine, Copy copy, ShortcutUse use) {
        this.use = use;
        this.copy = copy;
        this.storage = storage;
        this.engine = engine;
    }

    /** What a query sees: merged rows, without tombstones. */
    public String visible(TableDefinition table, List<DataFile> files, List<Column> columns) {
        if (files.stream().noneMatch(DataFile::mayHoldTombstones)) {
            return merged(table, files, columns);
        }
        return "SELECT %s FROM (%s) WHERE %s = 0"
                .formatted(
                        ColumnSql.select(columns, Column::physicalName),
                        merged(table, files, ColumnSql.with(columns, TableModel.DELETE_SIGN)),
                        TableModel.DELETE_SIGN.physicalName());
    }

    /** The rows with the table's merge rule applied wherever a partition has several runs. Tombstones stay. */
    public String merged(TableDefinition table, List<DataFile> files, List<Column> columns) {
        Set<Long> unmerged = unmergedPartitions(table, files);
        if (unmerged.isEmpty()) {
            return stored(files, columns);
        }
        Map<Boolean, List<DataFile>> split =
                files.stream().collect(Collectors.partitioningBy(file -> unmerged.contains(file.partitionId())));
        String merged = new RunMerger(table, this, engine, use).merge(split.getOrDefault(true, List.of()), columns);
        List<DataFile> rest = split.getOrDefault(false, List.of());
        return rest.isEmpty() ? merged : stored(rest, columns) + " UNION ALL " + merged;
    }

    /** The ids of the partitions in which these files may hold a key twice. */
    public static Set<Long> unmergedPartitions(TableDefinition table, List<DataFile> files) {
        Set<Long> unmerged = new HashSet<>();
        Map<Long, Long> firstRuns = new HashMap<>();
        for (DataFile file : table.model().mergesOnRead() ? files : List.<DataFile>of()) {
            if (firstRuns.computeIfAbsent(file.partitionId(), id -> file.run()) != file.run()) {
                unmerged.add(file.partitionId());
            }
        }
        return unmerged;
    }

    /** Every row that is not deleted, as it is stored. */
    public String stored(List<DataFile> files, List<Column> columns) {
        Copied copied = files.isEmpty() ? null : copy.read(files, columns).orElse(null);
        if (copied == null) {
            return fromFiles(files, columns);
        }
        use.note(Shortcut.HOT_COPY);
        if (copied.behind()) {
            use.note(Shortcut.HOT_COPY_BEHIND);
        }
        return copied.sql() + (copied.others().isEmpty() ? "" : " UNION ALL " + fromFiles(copied.others(), columns));
    }

    private String fromFiles(List<DataFile> files, List<Column> columns) {
        Map<Group, List<DataFile>> groups = new LinkedHashMap<>();
        List<DataFile> inline = new ArrayList<>();
        for (DataFile file : files) {
            (file.isInline() ? inline : groups.computeIfAbsent(groupOf(file, columns), group -> new ArrayList<>()))
                    .add(file);
        }
        StringJoiner all = new StringJoiner(" UNION ALL ");
        groups.values().forEach(group -> all.add(parquet(group, columns)));
        if (!inline.isEmpty()) {
            all.add(inline(inline, columns));
        }
        return files.isEmpty()
                ? "SELECT " + ColumnSql.select(columns, column -> EngineSql.literal(null, column.type()))
                        + " WHERE false"
                : all.toString();
    }

    private static Group groupOf(DataFile file, List<Column> columns) {
        return new Group(
                columns.stream()
                        .map(column -> Optional.ofNullable(file.columns().get(column.id())))
                        .toList(),
                !file.deleted().isEmpty());
    }

    private String parquet(List<DataFile> files, List<Column> columns) {
        Reads reads = storage.reads(engine::checkNotCancelled);
        String watch = engine.inputs().watch(new FileWatch(reads));
        List<Path> paths = reads.paths(files.stream().map(DataFile::stored).toList());
        return "SELECT %s FROM read_parquet(%s, hive_partitioning = false) %s%s"
                .formatted(
                        ColumnSql.select(columns, column -> parquetValue(files, column)),
                        EngineSql.fileList(paths),
                        watch,
                        files.get(0).deleted().isEmpty()
                                ? ""
                                : " WHERE "
                                        + new LiveRows(index -> files.get(index).deleted())
                                                .condition("file_index", "file_row_number", engine));
    }

    private String parquetValue(List<DataFile> files, Column column) {
        if (column.equals(Address.POSITION)) {
            return "file_row_number";
        }
        if (Address.includes(column)) {
            return EngineSql.perFile(
                    files.stream().map(file -> Address.of(file, column)).toList());
        }
        DataType held = files.get(0).columns().get(column.id());
        if (held == null) {
            return EngineSql.literal(column.backfillValue(), column.type());
        }
        String value = EngineSql.fromStored(column.physicalName(), held);
        return held.equals(column.type()) ? value : CastSql.cast(value, held, column.type(), ZoneOffset.UTC, engine);
    }

    private String inline(List<DataFile> files, List<Column> columns) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        files.forEach(file -> rows.addAll(inlineRows(file, columns)));
        return given(rows, columns);
    }

    /** SQL for rows that are at hand. */
    public String given(List<? extends List<?>> rows, List<Column> columns) {
        if (columns.isEmpty()) {
            return "SELECT 1 FROM range(" + rows.size() + ")";
        }
        RowSource source =
                RowSource.of(columns.stream().map(Column::field).toList(), rows, engine.statementCallbacks());
        return "SELECT * FROM (" + source.sql() + ") AS given(" + ColumnSql.names(columns) + ")";
    }

    /** The rows of a file in the catalog that are not deleted. */
    public static List<List<@Nullable Object>> inlineRows(DataFile file, List<Column> columns) {
        List<List<@Nullable Object>> stored = ((Content.Inline) file.content()).rows();
        List<Integer> ids = List.copyOf(file.columns().keySet());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int position = 0; position < stored.size(); position++) {
            if (!file.deleted().contains(position)) {
                List<@Nullable Object> row = new ArrayList<>(columns.size());
                for (Column column : columns) {
                    int index = ids.indexOf(column.id());
                    row.add(
                            index < 0
                                    ? absent(file, position, column)
                                    : converted(stored.get(position).get(index), file, column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static @Nullable Object absent(DataFile file, long position, Column column) {
        if (!Address.includes(column)) {
            return column.backfillValue();
        }
        return column.equals(Address.POSITION) ? position : Address.of(file, column);
    }

    private static @Nullable Object converted(@Nullable Object value, DataFile file, Column column) {
        return value == null || file.holds(column)
                ? value
                : Conversions.cast(
                        value, Objects.requireNonNull(file.columns().get(column.id())), column.type(), ZoneOffset.UTC);
    }
}
