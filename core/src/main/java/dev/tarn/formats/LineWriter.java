package dev.tarn.formats;

import dev.tarn.types.Rows;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;

/** Writes the text that the engine's COPY cannot: with a BOM, with any delimiters, or counted by partition. */
final class LineWriter {
    private LineWriter() {}

    /** @param rows the text of each row and its partition's number; those of one partition are adjacent */
    static List<Export.File> write(
            Rows rows, RowLines lines, IntFunction<List<Optional<String>>> partitions, Path folder) throws IOException {
        List<Export.File> files = new ArrayList<>();
        boolean more = rows.next();
        do {
            Path path = folder.resolve(Integer.toString(files.size()));
            Long number = more ? (Long) rows.get(1) : null;
            long count = 0;
            try (Writer file = Files.newBufferedWriter(path)) {
                file.write(lines.start());
                for (; more && Objects.equals(number, rows.get(1)); more = rows.next()) {
                    file.append((String) rows.get(0)).append(lines.ending());
                    count++;
                }
            }
            files.add(new Export.File(path, number == null ? List.of() : partitions.apply(number.intValue()), count));
        } while (more);
        return files;
    }
}
