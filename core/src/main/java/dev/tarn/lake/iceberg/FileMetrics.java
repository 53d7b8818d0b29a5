package dev.tarn.lake.iceberg;

import dev.tarn.engine.CopiedFile;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** Turns the engine's statistics of a file that it wrote into Iceberg's. A bound that is in any doubt is left out. */
final class FileMetrics {
    private static final DateTimeFormatter MOMENT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .appendOffset("+HH:mm", "Z")
            .optionalEnd()
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT);

    private final Map<Integer, Long> sizes = new HashMap<>();
    private final Map<Integer, Long> values = new HashMap<>();
    private final Map<Integer, Long> nulls = new HashMap<>();
    private final Map<Integer, Long> nans = new HashMap<>();
    private final Map<Integer, ByteBuffer> least = new HashMap<>();
    private final Map<Integer, ByteBuffer> greatest = new HashMap<>();

    private FileMetrics() {}

    static Metrics of(CopiedFile file, Schema schema, MetricsConfig config) {
        FileMetrics all = new FileMetrics();
        for (NestedField column : schema.columns()) {
            MetricsModes.MetricsMode mode = config.columnMode(column.name());
            if (column.type().isPrimitiveType() && !(mode instanceof MetricsModes.None)) {
                file.statistics(column.name()).ifPresent(stated -> {
                    all.values.put(column.fieldId(), file.rows());
                    all.add(column, stated, mode);
                });
            }
        }
        return new Metrics(file.rows(), all.sizes, all.values, all.nulls, all.nans, all.least, all.greatest);
    }

    private void add(NestedField column, Map<?, ?> stated, MetricsModes.MetricsMode mode) {
        Map.of("column_size_bytes", sizes, "null_count", nulls, "nan_count", nans)
                .forEach((name, counts) -> {
                    if (stated.get(name) instanceof String count) {
                        counts.put(column.fieldId(), Long.parseLong(count));
                    }
                });
        if (mode instanceof MetricsModes.Counts) {
            return;
        }
        int length = mode instanceof MetricsModes.Truncate truncate ? truncate.length() : Integer.MAX_VALUE;
        Map.of("min", least, "max", greatest).forEach((end, bounds) -> {
            Object bound = stated.get(end) instanceof String text && "true".equals(stated.get(end + "_is_exact"))
                    ? bound(text, column.type(), end.equals("min"), length)
                    : null;
            if (bound != null) {
                bounds.put(column.fieldId(), Conversions.toByteBuffer(column.type(), bound));
            }
        });
    }

    private static @Nullable Object bound(String text, Type type, boolean isLeast, int length) {
        try {
            return switch (type.typeId()) {
                case BOOLEAN -> Boolean.valueOf(text.equals("1") || text.equals("true"));
                case INTEGER -> Integer.valueOf(text);
                case LONG -> Long.valueOf(text);
                case FLOAT -> Float.valueOf((float) withZeroSigned(Float.parseFloat(text), isLeast));
                case DOUBLE -> Double.valueOf(withZeroSigned(Double.parseDouble(text), isLeast));
                case DECIMAL ->
                    new BigDecimal(text).setScale(((Types.DecimalType) type).scale(), RoundingMode.UNNECESSARY);
                case DATE -> Integer.valueOf(DateTimeUtil.isoDateToDays(text));
                case TIMESTAMP -> Long.valueOf(DateTimeUtil.microsFromTimestamptz(OffsetDateTime.parse(text, MOMENT)));
                case STRING ->
                    isLeast ? UnicodeUtil.truncateStringMin(text, length) : UnicodeUtil.truncateStringMax(text, length);
                default -> null;
            };
        } catch (NumberFormatException | DateTimeException unusual) {
            // An infinity, or a year before 1.
            return null;
        }
    }

    /** To the engine the two zeros are equal; to Iceberg the negative one is less. */
    static double withZeroSigned(double value, boolean isLeast) {
        return value == 0 ? (isLeast ? -0.0 : 0.0) : value;
    }
}
