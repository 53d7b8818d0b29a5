package dev.tarn.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The files of one index in one partition, oldest first. Their rows are counted once, and not by each statement. */
public record IndexFiles(long indexId, List<DataFile> files, long rows) {
    static IndexFiles none(long indexId) {
        return new IndexFiles(indexId, List.of(), 0);
    }

    /** Of each index that has any of these files, in the order of the indexes' ids. */
    static List<IndexFiles> group(List<DataFile> files) {
        Map<Long, List<DataFile>> byIndex = new TreeMap<>();
        files.forEach(file ->
                byIndex.computeIfAbsent(file.indexId(), id -> new ArrayList<>()).add(file));
        List<IndexFiles> groups = new ArrayList<>();
        byIndex.forEach((id, own) -> {
            own.sort(DataFile.OLDEST_FIRST);
            groups.add(new IndexFiles(
                    id, List.copyOf(own), own.stream().mapToLong(DataFile::rows).sum()));
        });
        return List.copyOf(groups);
    }
}
