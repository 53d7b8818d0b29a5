package dev.tarn.schema;

import dev.tarn.schema.PartitionBounds.Listed;
import dev.tarn.schema.PartitionBounds.Range;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import dev.tarn.types.ValueText;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints the bounds of partitions on these columns. */
public final class PartitionText {
    private final List<Column> columns;

    public PartitionText(List<Column> columns) {
        this.columns = columns;
    }

    /** What follows the partition's name in CREATE TABLE. */
    String toSql(PartitionBounds bounds) {
        if (bounds instanceof Range range) {
            return "VALUES " + range(range);
        }
        if (((Listed) bounds).isDefault()) {
            return "";
        }
        return ((Listed) bounds)
                .tuples().stream()
                        .map(tuple -> columns.size() == 1 ? values(tuple, Names::quoteText) : tuple(tuple))
                        .collect(Collectors.joining(", ", "VALUES IN (", ")"));
    }

    /** The column Range of SHOW PARTITIONS, in the form that tools for Doris parse. */
    public String describe(PartitionBounds bounds) {
        if (bounds instanceof Range range) {
            return "[" + keyed(values(range.lower(), text -> text)) + ".." + keyed(values(range.upper(), text -> text))
                    + ")";
        }
        if (bounds instanceof Listed listed) {
            return listed.tuples().stream()
                    .map(tuple -> keyed(values(tuple, text -> text)))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        return "";
    }

    String range(Range range) {
        return "[(" + values(range.lower(), Names::quoteText) + "), (" + values(range.upper(), Names::quoteText) + "))";
    }

    String tuple(List<?> tuple) {
        return "(" + values(tuple, Names::quoteText) + ")";
    }

    private String keyed(String values) {
        return "types: [" + eachColumn(i -> internalName(columns.get(i).type())) + "]; keys: [" + values + "]; ";
    }

    private static String internalName(DataType type) {
        return type.kind() + (type.isDate() ? "V2" : "");
    }

    private String values(RangeBound bound, UnaryOperator<String> quoting) {
        return eachColumn(i -> {
            if (i < bound.values().size()) {
                return value(bound.values().get(i), i, quoting);
            }
            return bound.thenMaximum()
                    ? "MAXVALUE"
                    : value(BoundReader.least(columns.get(i).type()), i, quoting);
        });
    }

    private String values(List<?> tuple, UnaryOperator<String> quoting) {
        return eachColumn(i -> value(tuple.get(i), i, quoting));
    }

    private String value(@Nullable Object value, int column, UnaryOperator<String> quoting) {
        return value == null
                ? "NULL"
                : quoting.apply(ValueText.of(value, columns.get(column).type()));
    }

    private String eachColumn(IntFunction<String> text) {
        return IntStream.range(0, columns.size()).mapToObj(text).collect(Collectors.joining(", "));
    }
}
