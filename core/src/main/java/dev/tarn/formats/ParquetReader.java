package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.ParquetTypes.Element;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes each Parquet file by its own footer; the engine would cast later files to the types of the first. */
final class ParquetReader {
    private record Node(Element element, long children) {}

    private final EngineConnection engine;
    private final ZoneId zone;

    ParquetReader(EngineConnection engine, ZoneId zone) {
        this.engine = engine;
        this.zone = zone;
    }

    List<FileScan> scans(List<InputFile> files) {
        String list = EngineSql.fileList(
                files.stream().map(InputFile::path).distinct().toList());
        Map<Path, List<Node>> schemas = new HashMap<>();
        Map<Path, Long> rows = new HashMap<>();
        for (List<@Nullable Object> row : engine.execute("SELECT file_name, name, duckdb_type, num_children,"
                + " converted_type LIKE '%_MILLIS' OR logical_type LIKE '%MilliSeconds%',"
                + " CASE WHEN converted_type = 'DECIMAL' OR logical_type LIKE 'Decimal%' THEN precision END"
                + " FROM parquet_schema(" + list + ") ORDER BY file_name, column_id")) {
            schemas.computeIfAbsent(path(row), file -> new ArrayList<>()).add(node(row));
        }
        for (List<@Nullable Object> row :
                engine.execute("SELECT file_name, num_rows FROM parquet_file_metadata(" + list + ")")) {
            rows.put(path(row), number(row.get(1)));
        }
        return files.stream()
                .map(file -> scan(
                        file, Objects.requireNonNull(schemas.get(file.path())), rows.getOrDefault(file.path(), 0L)))
                .toList();
    }

    private FileScan scan(InputFile file, List<Node> schema, long rows) {
        Iterator<Node> nodes = schema.iterator();
        List<FileScan.Column> columns = new ArrayList<>();
        List<Element> elements = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (long left = nodes.next().children(); left > 0; left--) {
            Node node = nodes.next();
            List<Element> leaves = new ArrayList<>();
            for (long below = node.children(); below > 0; below--) {
                Node part = nodes.next();
                below += part.children();
                if (part.children() == 0) {
                    leaves.add(part.element());
                }
            }
            Element top = node.element();
            Element element = new Element(top.name(), top.engineType(), leaves, top.millis(), top.precision());
            if (!names.add(Names.fold(node.element().name()))) {
                throw new TarnException(
                        ErrorCode.INVALID_FILE,
                        "The file '" + file.name() + "' has two columns called '"
                                + node.element().name() + "'",
                        "Names match in any letter case; rename one.");
            }
            elements.add(element);
            columns.add(ParquetTypes.column(element, FileScan.column(columns.size()), zone));
        }
        FileScan.Call call = new FileScan.Call("read_parquet", "", elements, "");
        return new FileScan(file, file.path(), call, columns, rows, file::row);
    }

    private static Node node(List<@Nullable Object> row) {
        Element element = new Element(
                String.valueOf(row.get(1)),
                String.valueOf(row.get(2)),
                List.of(),
                Boolean.TRUE.equals(row.get(4)),
                (int) number(row.get(5)));
        return new Node(element, number(row.get(3)));
    }

    private static Path path(List<@Nullable Object> row) {
        return Path.of(String.valueOf(row.get(0)));
    }

    private static long number(@Nullable Object value) {
        return value instanceof Number number ? number.longValue() : 0;
    }
}
