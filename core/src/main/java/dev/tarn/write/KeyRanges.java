package dev.tarn.write;

import dev.tarn.engine.EngineConnection;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.write.SortedFiles.Written;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The least and greatest short key of sorted files, read from their first and last rows. Files count from 0. */
final class KeyRanges {
    /** The engine copies the query's lists for each file that it opens. */
    private static final int FILES_PER_QUERY = 32;

    private final List<List<@Nullable Object>> least;
    private final List<List<@Nullable Object>> greatest;

    KeyRanges(List<Column> shortKey, List<Written> files, EngineConnection engine) {
        least = new ArrayList<>(Collections.nCopies(files.size(), List.of()));
        greatest = new ArrayList<>(least);
        for (int first = 0; first < files.size() && !shortKey.isEmpty(); first += FILES_PER_QUERY) {
            read(shortKey, files.subList(first, Math.min(files.size(), first + FILES_PER_QUERY)), first, engine);
        }
    }

    private void read(List<Column> shortKey, List<Written> files, int first, EngineConnection engine) {
        List<Field> fields =
                new ArrayList<>(List.of(new Field("file", DataType.BIGINT), new Field("row", DataType.BIGINT)));
        shortKey.forEach(column -> fields.add(column.field()));
        for (List<@Nullable Object> row :
                engine.query(endsSql(shortKey, files), fields).toList()) {
            int file = ((Long) Objects.requireNonNull(row.get(0))).intValue();
            long position = (Long) Objects.requireNonNull(row.get(1));
            List<@Nullable Object> key = row.subList(2, row.size());
            if (key.stream().anyMatch(FileSummary::isLong)) {
                continue;
            }
            if (position == 0) {
                least.set(first + file, key);
            }
            if (position == files.get(file).rows() - 1) {
                greatest.set(first + file, key);
            }
        }
    }

    List<@Nullable Object> least(int file) {
        return least.get(file);
    }

    List<@Nullable Object> greatest(int file) {
        return greatest.get(file);
    }

    /** The first condition lets the engine skip row groups; the second is exact. */
    private static String endsSql(List<Column> shortKey, List<Written> files) {
        return """
                SELECT CAST(file_index AS BIGINT), file_row_number, %1$s FROM %2$s WHERE file_row_number IN (0, %3$s)
                AND file_row_number IN (0, [%3$s][CAST(file_index AS BIGINT) + 1])
                """.formatted(
                shortKey.stream().map(SortedFiles::loaded).collect(Collectors.joining(", ")),
                SortedFiles.scan(files),
                files.stream().map(file -> Long.toString(file.rows() - 1)).collect(Collectors.joining(", ")));
    }
}
