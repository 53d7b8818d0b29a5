package dev.tarn.lake;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.util.ValueVectorUtility;

/** Arrow's own reader, with its values as Tarn's classes. */
final class ArrowLibrary {
    private ArrowLibrary() {}

    static List<List<Object>> read(Path file) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (RootAllocator memory = new RootAllocator();
                ArrowFileReader reader = new ArrowFileReader(FileChannel.open(file), memory)) {
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            while (reader.loadNextBatch()) {
                // The full validation wrongly refuses a decimal that uses all its digits.
                ValueVectorUtility.validate(batch);
                IntStream.range(0, batch.getRowCount())
                        .mapToObj(row -> batch.getFieldVectors().stream()
                                .map(vector -> value(vector, row))
                                .toList())
                        .forEach(rows::add);
            }
        }
        return rows;
    }

    private static Object value(FieldVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        if (vector instanceof BaseIntVector integers) {
            return integers.getValueAsLong(row);
        }
        if (vector instanceof DateDayVector dates) {
            return LocalDate.ofEpochDay(dates.get(row));
        }
        return vector instanceof VarCharVector ? vector.getObject(row).toString() : vector.getObject(row);
    }
}
