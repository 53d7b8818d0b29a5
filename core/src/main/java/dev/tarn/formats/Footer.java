package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file's schema, or one node of it.
 *
 * @param int96 whether it is a timestamp in the old form, which is in UTC though the engine gives it no zone
 */
public record Footer(
        String name, @Nullable Integer id, String engineType, boolean repeated, boolean int96, List<Footer> children) {
    /** The schema of each file, in the same order. */
    public static List<Footer> of(List<Path> files, EngineConnection engine) {
        Map<String, List<List<@Nullable Object>>> nodes = new HashMap<>();
        for (List<@Nullable Object> row : engine.execute(
                "SELECT file_name, name, field_id, duckdb_type, repetition_type = 'REPEATED', num_children, type = 'INT96' FROM parquet_schema("
                        + EngineSql.fileList(files.stream().distinct().toList()) + ") ORDER BY file_name, column_id")) {
            nodes.computeIfAbsent(String.valueOf(row.get(0)), file -> new ArrayList<>())
                    .add(row);
        }
        return files.stream()
                .map(file ->
                        tree(Objects.requireNonNull(nodes.get(file.toString())).iterator()))
                .toList();
    }

    private static Footer tree(Iterator<List<@Nullable Object>> nodes) {
        List<@Nullable Object> node = nodes.next();
        List<Footer> children = new ArrayList<>();
        for (int left = node.get(5) instanceof Number count ? count.intValue() : 0; left > 0; left--) {
            children.add(tree(nodes));
        }
        return new Footer(
                String.valueOf(node.get(1)),
                node.get(2) instanceof Number id ? Integer.valueOf(id.intValue()) : null,
                String.valueOf(node.get(3)),
                Boolean.TRUE.equals(node.get(4)),
                Boolean.TRUE.equals(node.get(6)),
                children);
    }

    /** The engine's call that reads files with this schema. Their columns are {@link #column}s. */
    public String scan(List<Path> files) {
        return "read_parquet(%s, hive_partitioning = false) AS file(%s)"
                .formatted(
                        EngineSql.fileList(files),
                        IntStream.range(0, children.size())
                                .mapToObj(Footer::column)
                                .collect(Collectors.joining(", ")));
    }

    public static String column(int index) {
        return "c" + index;
    }

    public boolean isList() {
        return engineType.endsWith("[]") && children.size() == 1;
    }

    public boolean isMap() {
        return engineType.startsWith("MAP(") && children.size() == 1 && !isList();
    }

    public boolean isStruct() {
        return engineType.startsWith("STRUCT(") && !engineType.endsWith("[]");
    }

    /** A list's element, or a map's key and value. Old writers put an element that is no group straight in its list. */
    public List<Footer> parts() {
        Footer inner = children.get(0);
        return inner.children().isEmpty()
                ? List.of(new Footer(
                        inner.name, inner.id, engineType.replaceFirst("\\[]$", ""), false, inner.int96, List.of()))
                : inner.children();
    }
}
