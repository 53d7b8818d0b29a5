package dev.tarn.catalog;

import dev.tarn.types.Field;
import java.util.List;
import java.util.Map;

/** A lake folder as Tarn wrote it. An option is a value of a scalar type, or a list of such values. */
public record WrittenFolder(List<Entry> files, Map<String, Object> options, List<Field> columns) {
    /** A file, by its path within the folder. */
    public record Entry(String path, long bytes, long rows) {}

    public WrittenFolder {
        files = List.copyOf(files);
        options = Map.copyOf(options);
        columns = List.copyOf(columns);
    }
}
