package dev.tarn.formats;

import dev.tarn.engine.EngineSql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What COPY INTO does to each value of a text or JSON file before it is fitted to a column.
 *
 * @param emptyAsNull null to leave NULL and the empty string as the file has them
 * @param nullText what stands for NULL in delimited text, unless it is in quotes
 */
public record Cleaning(boolean trimSpace, @Nullable Boolean emptyAsNull, List<String> nullIf, String nullText) {
    static final Cleaning NONE = new Cleaning(false, null, List.of(), "");

    String apply(String textSql) {
        String value = trimSpace ? "trim(" + textSql + ", ' \t')" : textSql;
        if (Boolean.TRUE.equals(emptyAsNull)) {
            value = "nullif(" + value + ", '')";
        }
        if (nullIf.isEmpty()) {
            return value;
        }
        String markers = String.join(", ", nullIf.stream().map(EngineSql::text).toList());
        return "CASE WHEN " + value + " NOT IN (" + markers + ") THEN " + value + " END";
    }
}
