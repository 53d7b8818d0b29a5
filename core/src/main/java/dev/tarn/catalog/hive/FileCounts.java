package dev.tarn.catalog.hive;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The parameters numFiles and totalSize, from which engines plan their joins. */
final class FileCounts {
    private static final String FILES = "numFiles";
    private static final String BYTES = "totalSize";

    private FileCounts() {}

    /** The parameters with the directory's figures, unless the caller has set figures other than the old ones. */
    static Map<String, String> measure(
            Map<String, String> parameters, Map<String, String> old, Optional<Path> directory) {
        boolean stated = Stream.of(FILES, BYTES)
                .anyMatch(key -> parameters.containsKey(key) && !Objects.equals(parameters.get(key), old.get(key)));
        if (stated || directory.isEmpty()) {
            return parameters;
        }
        LongSummaryStatistics sizes = sizes(directory.get());
        if (sizes.getCount() == 0 && !parameters.containsKey(FILES) && !parameters.containsKey(BYTES)) {
            return parameters;
        }
        Map<String, String> measured = new HashMap<>(parameters);
        measured.put(FILES, Long.toString(sizes.getCount()));
        measured.put(BYTES, Long.toString(sizes.getSum()));
        return measured;
    }

    /** The parameters once every file is gone. */
    static Map<String, String> emptied(Map<String, String> parameters) {
        Map<String, String> emptied = new HashMap<>(parameters);
        Stream.of(FILES, BYTES, "numRows", "rawDataSize").forEach(key -> emptied.replace(key, "0"));
        emptied.remove("COLUMN_STATS_ACCURATE");
        emptied.remove(HiveRules.DDL_TIME);
        return emptied;
    }

    private static LongSummaryStatistics sizes(Path directory) {
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        File[] entries = directory.toFile().listFiles((parent, name) -> !name.startsWith(".") && !name.startsWith("_"));
        for (File entry : entries == null ? new File[0] : entries) {
            if (entry.isFile()) {
                sizes.accept(entry.length());
            } else if (!Files.isSymbolicLink(entry.toPath())) {
                sizes.combine(sizes(entry.toPath()));
            }
        }
        return sizes;
    }
}
