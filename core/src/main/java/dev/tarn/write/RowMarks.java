package dev.tarn.write;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.TableEdit;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.Address;
import dev.tarn.types.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows that are to be deleted, gathered by file. */
final class RowMarks {
    private final Map<Long, DeletedRows.Builder> byFile = new HashMap<>();

    /** The rows of a query whose two columns are {@link Address#FILE} and {@link Address#POSITION}. NULLs are skipped. */
    static RowMarks read(String addresses, EngineConnection engine) {
        RowMarks marks = new RowMarks();
        try (Rows rows = engine.query(addresses, List.of(Address.FILE.field(), Address.POSITION.field()))) {
            while (rows.next()) {
                if (rows.get(0) instanceof Long file && rows.get(1) instanceof Long position) {
                    marks.add(file, position);
                }
            }
        }
        return marks;
    }

    void add(long file, long position) {
        byFile.computeIfAbsent(file, id -> new DeletedRows.Builder()).add(position);
    }

    /** Those of the files that have marked rows which are not yet deleted, each showing only these rows. */
    List<DataFile> within(List<DataFile> files) {
        List<DataFile> marked = new ArrayList<>();
        for (DataFile file : files) {
            DeletedRows.Builder marks = byFile.get(file.id());
            DeletedRows rows = marks == null ? DeletedRows.NONE : marks.build().minus(file.deleted());
            if (!rows.isEmpty()) {
                marked.add(file.withDeleted(rows.complement(file.statistics().rows())));
            }
        }
        return marked;
    }

    /** Deletes the rows that these files show. */
    static void delete(List<DataFile> marked, TableEdit edit) {
        marked.forEach(file ->
                edit.delete(file, file.deleted().complement(file.statistics().rows())));
    }
}
