package dev.tarn.formats;

import dev.tarn.types.TarnException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row of delimited text, and the line on which it starts. A bare empty field is null.
 *
 * @param flaw why it is malformed, if it is; the rows after it can still be read
 */
record TextRow(
        long line,
        List<@Nullable String> fields,
        BitSet quoted,
        @Nullable TarnException flaw) {
    /** The number of fields up to the last one that shows anything. */
    int span() {
        int span = fields.size();
        while (span > 0 && field(span - 1).isBlank()) {
            span--;
        }
        return span;
    }

    String field(int index) {
        return Objects.requireNonNullElse(fields.get(index), "");
    }

    /** The field, or null where it is this text without quotes. */
    @Nullable
    String value(int index, String nullText) {
        return field(index).equals(nullText) && !quoted.get(index) ? null : field(index);
    }

    boolean nullFrom(int index) {
        return fields.stream().skip(index).allMatch(Objects::isNull);
    }
}
