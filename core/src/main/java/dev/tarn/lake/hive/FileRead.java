package dev.tarn.lake.hive;

import dev.tarn.engine.EngineSql;
import dev.tarn.formats.Footer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the engine reads one of a table's files. The path may be that of a copy. */
record FileRead(Path path, Shape shape, long estimatedRows) {
    /**
     * Files of one shape are read together.
     *
     * @param options each with a comma before it
     * @param schema one entry for each of the function's columns, which are called c0, c1 and so on
     * @param values SQL for each of the table's own columns
     */
    record Shape(String function, String options, List<?> schema, List<String> values) {
        String from(List<Path> files) {
            return "%s(%s, hive_partitioning = false%s) AS file(%s)"
                    .formatted(
                            function,
                            EngineSql.fileList(files),
                            options,
                            IntStream.range(0, schema.size())
                                    .mapToObj(Footer::column)
                                    .collect(Collectors.joining(", ")));
        }
    }
}
