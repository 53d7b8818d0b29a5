package dev.tarn.schema;

import dev.tarn.types.DataType;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter that each file of a table should have, as {@code bloom_filter_columns} or an index asks.
 *
 * @param gram 0 for a filter of whole values, or of an array's elements; else how many characters its pieces of text have
 * @param rate how often it should hold a hash that it was not given
 */
public record FileFilter(Column column, int gram, double rate, int leastBytes) implements Serializable {
    private static final double INDEX_RATE = 0.01;
    /** Enough to make the filter of a few values all but exact. */
    private static final int LEAST_BYTES = 64;

    /** At most one for each column and length of gram. */
    public static List<FileFilter> of(TableDefinition table) {
        Map<List<Integer>, FileFilter> filters = new LinkedHashMap<>();
        Stream.concat(ofBloomColumns(table).stream(), table.indexes().stream().map(index -> of(table, index)))
                .forEach(filter -> filters.merge(
                        List.of(filter.column.id(), filter.gram),
                        filter,
                        (one, two) -> one.rate <= two.rate ? one : two));
        return List.copyOf(filters.values());
    }

    public static List<FileFilter> ofBloomColumns(TableDefinition table) {
        return table.bloomFilterColumns().stream()
                .map(column -> new FileFilter(
                        column, 0, TableProperty.BLOOM_FILTER_FPP.valueIn(table.properties()), LEAST_BYTES))
                .toList();
    }

    public static FileFilter of(TableDefinition table, IndexDefinition index) {
        Column column = table.column(index.columnId());
        if (index.kind() != IndexDefinition.Kind.NGRAM_BF) {
            return new FileFilter(column, 0, INDEX_RATE, LEAST_BYTES);
        }
        return new FileFilter(
                column,
                KnownProperties.GRAM_SIZE.valueIn(index.properties()).intValue(),
                INDEX_RATE,
                KnownProperties.GRAM_FILTER_BYTES.valueIn(index.properties()).intValue());
    }

    /** Whether it can tell that no value has a given piece of text, or a given element. */
    public boolean findsParts() {
        return gram > 0 || column.type().is(DataType.Kind.ARRAY);
    }

    /** Whether either can stand in for the other. */
    public boolean isLike(FileFilter other) {
        return column.id() == other.column.id() && gram == other.gram;
    }

    /** It says all that decides the bits, so a stored filter never changes. Widening a column keeps it. */
    public String name() {
        DataType type = column.type().is(DataType.Kind.ARRAY) ? column.type().child(0) : column.type();
        String values = type.isText() ? "text" : type.isInteger() ? "integer" : type.toString();
        return column.physicalName() + " " + values + " " + gram + " " + rate + " " + leastBytes;
    }

    /** The hashes that a row with this value adds. A value that is part of another gives some of that one's. */
    public void hashes(@Nullable Object value, LongConsumer sink) {
        if (value instanceof List<?> elements) {
            elements.forEach(element -> hashes(element, sink));
        } else if (gram > 0 && value instanceof String text) {
            ValueHash.ofGrams(text, gram, sink);
        } else if (value != null) {
            sink.accept(ValueHash.of(value));
        }
    }
}
