package dev.tarn.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a COPY with RETURN_STATS says of one file that it has written. */
public record CopiedFile(Path path, long rows, long bytes, Map<?, ?> columns, Map<?, ?> partitionKeys) {
    private static final int PATH = 0;
    private static final int ROWS = 1;
    private static final int BYTES = 2;
    private static final int COLUMN_STATISTICS = 4;
    private static final int PARTITION_KEYS = 5;

    /** Runs the statement. */
    public static List<CopiedFile> by(String copy, EngineConnection engine) {
        return engine.execute(copy).stream()
                .map(row -> new CopiedFile(
                        Path.of(String.valueOf(row.get(PATH))),
                        Long.parseLong(String.valueOf(row.get(ROWS))),
                        Long.parseLong(String.valueOf(row.get(BYTES))),
                        row.get(COLUMN_STATISTICS) instanceof Map<?, ?> columns ? columns : Map.of(),
                        row.get(PARTITION_KEYS) instanceof Map<?, ?> keys ? keys : Map.of()))
                .toList();
    }

    /** The text of each figure that the engine has for the column, such as {@code min}, by its name. */
    public Optional<Map<?, ?>> statistics(String column) {
        return columns.get(EngineSql.identifier(column)) instanceof Map<?, ?> figures
                ? Optional.of(figures)
                : Optional.empty();
    }

    /** The file's number in a column of PARTITION_BY. */
    public long partition(String column) {
        return Long.parseLong(String.valueOf(partitionKeys.get(column)));
    }
}
