package dev.tarn.write;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.FileStatistics;
import dev.tarn.engine.CastSql;
import dev.tarn.engine.CopiedFile;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableModel;
import dev.tarn.storage.Storage;
import dev.tarn.types.DataType;
import dev.tarn.types.Rows;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The engine's work for an Iceberg view: it writes the copies, and finds the rows that a reader must skip. */
public final class ViewCopier {
    private final TableDefinition table;
    private final FileReader reader;
    private final EngineConnection engine;

    public ViewCopier(TableDefinition table, Storage storage, EngineConnection engine) {
        this.table = table;
        this.reader = new FileReader(storage, engine);
        this.engine = engine;
    }

    /** Writes the declared columns, and says what the file holds. All its rows count as bucket 0's. */
    public FileStatistics write(ViewRows.Copy copy, Path file) {
        List<Column> shown = table.columns().stream()
                .map(column -> new Column(column.id(), column.name(), withCodesAsText(column.type()), true))
                .toList();
        CopiedFile written = CopiedFile.by(
                        "COPY (SELECT %s FROM %s) TO %s (FORMAT parquet, FIELD_IDS {%s}, COMPRESSION %s, RETURN_STATS)"
                                .formatted(
                                        ColumnSql.select(table.columns(), this::shownValue),
                                        rowsOf(copy),
                                        EngineSql.text(file.toString()),
                                        shown.stream().map(FieldIds::of).collect(Collectors.joining(", ")),
                                        table.compression().parquetCodec()),
                        engine)
                .get(0);
        return new FileStatistics(
                Map.of(0, written.rows()), List.of(), List.of(), SortedFiles.boundsIn(written, shown));
    }

    /** The deleted rows and the tombstones of each of these files, by its id. */
    public Map<Long, DeletedRows> hiddenRows(List<DataFile> files) {
        Map<Long, DeletedRows> hidden = new HashMap<>();
        files.forEach(file -> hidden.put(file.id(), file.deleted()));
        tombstones(files.stream().filter(DataFile::mayHoldTombstones).toList())
                .forEach((file, positions) -> hidden.merge(file, positions.build(), DeletedRows::plus));
        return hidden;
    }

    private Map<Long, DeletedRows.Builder> tombstones(List<DataFile> files) {
        Map<Long, DeletedRows.Builder> found = new HashMap<>();
        if (files.isEmpty()) {
            return found;
        }
        List<Column> address = List.of(Address.FILE, Address.POSITION);
        String sql = "SELECT %s FROM (%s) WHERE %s <> 0"
                .formatted(
                        ColumnSql.names(address),
                        reader.stored(files, ColumnSql.with(address, TableModel.DELETE_SIGN)),
                        TableModel.DELETE_SIGN.physicalName());
        try (Rows rows = engine.query(sql, address.stream().map(Column::field).toList())) {
            while (rows.next()) {
                found.computeIfAbsent((Long) Objects.requireNonNull(rows.get(0)), file -> new DeletedRows.Builder())
                        .add((Long) Objects.requireNonNull(rows.get(1)));
            }
        }
        return found;
    }

    private String rowsOf(ViewRows.Copy copy) {
        if (!copy.rowForRow()) {
            return "(" + reader.visible(table, copy.sources(), table.columns()) + ")";
        }
        DataFile whole = copy.sources().get(0).withDeleted(DeletedRows.NONE);
        return "(" + reader.stored(List.of(whole), ColumnSql.with(table.columns(), Address.POSITION)) + ") ORDER BY "
                + Address.POSITION.physicalName();
    }

    private String shownValue(Column column) {
        DataType shown = withCodesAsText(column.type());
        return EngineSql.toStored(
                CastSql.cast(column.physicalName(), column.type(), shown, ZoneOffset.UTC, engine), shown);
    }

    private static DataType withCodesAsText(DataType type) {
        return type.withTextFor(ViewRows::isStoredAsCode);
    }
}
