package dev.tarn.schema;

import dev.tarn.types.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** Columns for tests in which only the types count. */
final class Columns {
    private Columns() {}

    static List<Column> of(DataType... types) {
        return IntStream.range(0, types.length)
                .mapToObj(i -> new Column(i + 1, "k" + i, types[i], true))
                .toList();
    }
}
