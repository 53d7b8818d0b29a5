package dev.tarn.catalog;

import dev.tarn.storage.StoredFile;
import dev.tarn.types.DataType;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How a table's files at a wanted version differ from those at a known one, which may be older or newer. */
final class FileDifference {
    private static final String FILES = """
            SELECT `FILE_ID`, `PART_ID`, `INDEX_ID`, `RUN`, `FROM_VERSION`, `FOLDER_ID`, `PATH`, `BYTES`, `CRC32C`,
                `INLINE_ROWS`, `COLUMNS`, `STATISTICS`
            FROM `TARN_FILES` WHERE `TBL_ID` = ? AND
            """;
    private static final String LIVE = FILES + "`TO_VERSION` IS NULL AND `FROM_VERSION` > ? AND `FROM_VERSION` <= ?";
    private static final String RETIRED =
            FILES + "`TO_VERSION` > ? AND `FROM_VERSION` <= ? AND (`FROM_VERSION` > ? OR `TO_VERSION` <= ?)";

    private final Sql sql;
    private final long known;
    private final long wanted;
    private final Map<Long, List<DataFile>> added = new HashMap<>();
    private final Set<Long> retired = new HashSet<>();
    private final Map<Long, List<DeletedRows>> deletedBetween = new HashMap<>();
    private final Map<ByteBuffer, Map<Integer, DataType>> layouts = new HashMap<>();

    FileDifference(Sql sql, long tableId, long known, long wanted) {
        this.sql = sql;
        this.known = known;
        this.wanted = wanted;
        Sql.Visitor file = row -> added.computeIfAbsent(row.getLong(2), partition -> new ArrayList<>())
                .add(read(row));
        sql.stream(LIVE, file, tableId, known, wanted);
        sql.stream(RETIRED, file, tableId, wanted, wanted, known, known);
        if (known > 0) {
            retired.addAll(sql.numbers(
                    "SELECT `FILE_ID` FROM `TARN_FILES` WHERE `TBL_ID` = ? AND `TO_VERSION` > ? AND `TO_VERSION` <= ?",
                    tableId,
                    known,
                    wanted));
        }
        sql.each(
                "SELECT `FILE_ID`, `POSITIONS` FROM `TARN_DELETED_ROWS` WHERE `TBL_ID` = ? AND `VERSION` > ? AND `VERSION` <= ?",
                row -> deletedBetween
                        .computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                        .add(DeletedRows.decode(row.getBytes(2))),
                tableId,
                Math.min(known, wanted),
                Math.max(known, wanted));
    }

    /** The partition's files at the wanted version. */
    List<DataFile> applyTo(Partition partition) {
        List<DataFile> files = partition.allFiles();
        files.removeIf(file -> file.fromVersion() > wanted || retired.contains(file.id()));
        files.replaceAll(this::moveDeleted);
        for (DataFile file : added.getOrDefault(partition.id(), List.of())) {
            files.add(known < wanted ? moveDeleted(file) : file.withDeleted(readDeleted(file)));
        }
        return files;
    }

    private DataFile moveDeleted(DataFile file) {
        List<DeletedRows> parts = deletedBetween.get(file.id());
        if (parts == null) {
            return file;
        }
        DeletedRows between = DeletedRows.union(parts);
        return file.withDeleted(
                known < wanted ? file.deleted().plus(between) : file.deleted().minus(between));
    }

    private DeletedRows readDeleted(DataFile file) {
        return DeletedRows.union(sql.list(
                "SELECT `POSITIONS` FROM `TARN_DELETED_ROWS` WHERE `FILE_ID` = ? AND `VERSION` <= ?",
                row -> DeletedRows.decode(row.getBytes(1)),
                file.id(),
                wanted));
    }

    private DataFile read(ResultSet row) throws SQLException {
        String path = row.getString(7);
        byte[] columns = row.getBytes(11);
        Content content = path == null
                ? new Content.Inline(row.getBytes(10))
                : new Content.Stored(new StoredFile(path, row.getLong(8), row.getLong(9)), row.getLong(6));
        return new DataFile(
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                row.getLong(4),
                row.getLong(5),
                content,
                layouts.computeIfAbsent(ByteBuffer.wrap(columns), same -> Encodings.decodeColumns(columns)),
                new FileStatistics(row.getBytes(12)),
                DeletedRows.NONE);
    }
}
