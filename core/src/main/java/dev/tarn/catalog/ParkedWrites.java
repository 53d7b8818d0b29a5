package dev.tarn.catalog;

import dev.tarn.storage.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes whose files are durable and wait, across restarts, for a later commit. The caller chooses their tickets. */
public final class ParkedWrites {
    private final Sql sql;

    /** {@code notes} are the writer's own. */
    public record Parked(List<DataFile> files, List<String> notes) {}

    ParkedWrites(Sql sql) {
        this.sql = sql;
    }

    void add(long ticket, Table table, Parked write) {
        Long folder = write.files().stream()
                .filter(file -> !file.isInline())
                .map(file -> ((Content.Stored) file.content()).folderId())
                .findAny()
                .orElse(null);
        byte[] contents = ValueCodec.encode(
                List.of(write.files().stream().map(ParkedWrites::flatten).toList(), write.notes()));
        sql.insert("TARN_PARKED_WRITES", "TICKET, TBL_ID, FOLDER_ID, CONTENTS", ticket, table.id(), folder, contents);
    }

    /** Says whether it was there. Unless the same commit publishes its files, clean-up then deletes them. */
    public boolean remove(long ticket) {
        return sql.update("DELETE FROM `TARN_PARKED_WRITES` WHERE `TICKET` = ?", ticket) > 0;
    }

    /** Those of the table, by ticket. */
    public Map<Long, Parked> of(Table table) {
        Map<Long, Parked> writes = new TreeMap<>();
        for (long ticket : sql.numbers("SELECT `TICKET` FROM `TARN_PARKED_WRITES` WHERE `TBL_ID` = ?", table.id())) {
            find(ticket).ifPresent(write -> writes.put(ticket, write));
        }
        return writes;
    }

    Optional<Parked> find(long ticket) {
        return sql.find(
                "SELECT `FOLDER_ID`, `CONTENTS` FROM `TARN_PARKED_WRITES` WHERE `TICKET` = ?",
                row -> {
                    long folder = row.getLong(1);
                    List<@Nullable Object> contents = ValueCodec.decode(row.getBytes(2));
                    return new Parked(
                            ValueCodec.list(contents.get(0)).stream()
                                    .map(file -> file(new Encodings.Items(ValueCodec.list(file)), folder))
                                    .toList(),
                            ValueCodec.list(contents.get(1)).stream()
                                    .map(String::valueOf)
                                    .toList());
                },
                ticket);
    }

    private static List<?> flatten(DataFile file) {
        Object content = file.content() instanceof Content.Inline inline
                ? inline.encoded()
                : List.of(
                        file.stored().path(),
                        file.bytes(),
                        file.stored().checksum(),
                        List.copyOf(((Content.Stored) file.content()).writtenTo()));
        return List.of(
                file.partitionId(),
                content,
                Encodings.encodeColumns(file.columns()),
                file.statistics().packed());
    }

    private static DataFile file(Encodings.Items items, long folder) {
        Content content;
        if (items.required(1) instanceof byte[] rows) {
            content = new Content.Inline(rows);
        } else {
            Encodings.Items stored = new Encodings.Items(items.list(1));
            content = new Content.Stored(
                    new StoredFile(stored.text(0), stored.number(1), stored.number(2)),
                    folder,
                    stored.list(3).stream().map(Long.class::cast).collect(Collectors.toSet()));
        }
        return new DataFile(
                0,
                items.number(0),
                Table.BASE_INDEX,
                0,
                0,
                content,
                Encodings.decodeColumns((byte[]) items.required(2)),
                new FileStatistics((byte[]) items.required(3)),
                DeletedRows.NONE);
    }
}
