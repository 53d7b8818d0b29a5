package dev.tarn.lake.hive;

import com.google.common.base.CharMatcher;
import dev.tarn.catalog.hive.PartitionNames;
import dev.tarn.formats.WantedRows;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.Values;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Between a partition's values and the text that the metastore and the folders' names hold. */
final class PartitionValues {

    private PartitionValues() {}

    /** As in Hive, empty text goes to the partition of NULL. */
    static String text(@Nullable Object value) {
        return value == null || value.equals("") ? PartitionNames.NULL : TextCells.text(value);
    }

    /** Text that is no value of its column is NULL. */
    static List<@Nullable Object> parse(List<String> texts, List<TableColumn> keys, ZoneId zone) {
        List<@Nullable Object> values = new ArrayList<>();
        for (TableColumn key : keys) {
            String text = texts.get(values.size());
            DataType type = key.type().shown();
            String trimmed = type.is(DataType.Kind.CHAR) ? CharMatcher.is(' ').trimTrailingFrom(text) : text;
            values.add(
                    text.equals(PartitionNames.NULL) ? null : Conversions.cast(trimmed, DataType.STRING, type, zone));
        }
        return values;
    }

    /** @param first the index of the first partition column among the table's */
    static boolean isWanted(List<@Nullable Object> values, int first, WantedRows wanted) {
        return wanted.alternatives().stream()
                .anyMatch(limits -> limits.entrySet().stream()
                        .allMatch(limit ->
                                limit.getKey() < first || holds(limit.getValue(), values.get(limit.getKey() - first))));
    }

    private static boolean holds(WantedRows.Values wanted, @Nullable Object value) {
        return value == null
                ? wanted.orNull()
                : wanted.spans().stream()
                        .anyMatch(span -> (span.least() == null
                                        || Values.compare(value, span.least()) >= (span.withLeast() ? 0 : 1))
                                && (span.greatest() == null
                                        || Values.compare(span.greatest(), value) >= (span.withGreatest() ? 0 : 1)));
    }
}
