package dev.tarn.metastore;

import com.google.common.base.Strings;
import dev.tarn.catalog.hive.ColumnStatistics;
import dev.tarn.catalog.hive.ColumnStatistics.Kind;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveStatistics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.BinaryColumnStatsData;
import org.apache.hadoop.hive.metastore.api.BooleanColumnStatsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Date;
import org.apache.hadoop.hive.metastore.api.DateColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Decimal;
import org.apache.hadoop.hive.metastore.api.DecimalColumnStatsData;
import org.apache.hadoop.hive.metastore.api.DoubleColumnStatsData;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.StringColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Timestamp;
import org.apache.hadoop.hive.metastore.api.TimestampColumnStatsData;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;
import org.jspecify.annotations.Nullable;

/** Column statistics to and from Hive's eight structs. Those call the same figures by the same names. */
final class Figures {
    private Figures() {}

    static String engine(@Nullable String stated) {
        return Strings.isNullOrEmpty(stated) ? HiveStatistics.DEFAULT_ENGINE : stated;
    }

    static ColumnStatistics read(ColumnStatisticsObj column, long analyzedTime) {
        Kind kind = Kind.valueOf(column.getStatsData().getSetField().name().replace("_STATS", ""));
        TBase<?, TFieldIdEnum> struct = Structs.of(column.getStatsData().getFieldValue());
        Map<String, Object> figures = new HashMap<>();
        Structs.fields(struct)
                .filter(struct::isSet)
                .forEach(field -> figures.put(field.getFieldName(), struct.getFieldValue(field)));
        return new ColumnStatistics(
                column.getColName(),
                column.getColType(),
                kind,
                number(figures.get("lowValue")),
                number(figures.get("highValue")),
                (Long) figures.getOrDefault("numNulls", 0L),
                (Long) figures.get("numDVs"),
                (Double) figures.get("avgColLen"),
                (Long) figures.get("maxColLen"),
                (Long) figures.get("numTrues"),
                (Long) figures.get("numFalses"),
                figures.get("bitVectors") instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : null,
                figures.get("histogram") instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : null,
                analyzedTime,
                null);
    }

    static org.apache.hadoop.hive.metastore.api.ColumnStatistics write(
            HiveName table, @Nullable String partition, @Nullable String engine, List<ColumnStatistics> columns) {
        ColumnStatisticsDesc subject =
                new ColumnStatisticsDesc(partition == null, table.database().name(), table.name());
        subject.setCatName(table.database().catalog());
        subject.setPartName(partition);
        subject.setLastAnalyzed(
                columns.stream().mapToLong(ColumnStatistics::analyzedTime).max().orElse(0));
        var struct = new org.apache.hadoop.hive.metastore.api.ColumnStatistics(
                subject, columns.stream().map(Figures::write).toList());
        struct.setEngine(engine(engine));
        return struct;
    }

    static ColumnStatisticsObj write(ColumnStatistics column) {
        TBase<?, TFieldIdEnum> struct = Structs.of(
                switch (column.kind()) {
                    case BOOLEAN -> new BooleanColumnStatsData();
                    case LONG -> new LongColumnStatsData();
                    case DOUBLE -> new DoubleColumnStatsData();
                    case STRING -> new StringColumnStatsData();
                    case BINARY -> new BinaryColumnStatsData();
                    case DECIMAL -> new DecimalColumnStatsData();
                    case DATE -> new DateColumnStatsData();
                    case TIMESTAMP -> new TimestampColumnStatsData();
                });
        Structs.fields(struct).forEach(field -> struct.setFieldValue(field, figure(column, field.getFieldName())));
        ColumnStatisticsData data =
                new ColumnStatisticsData(ColumnStatisticsData._Fields.valueOf(column.kind() + "_STATS"), struct);
        return new ColumnStatisticsObj(column.column(), column.type(), data);
    }

    private static @Nullable Object figure(ColumnStatistics column, String name) {
        return switch (name) {
            case "lowValue" -> bound(column.kind(), column.low());
            case "highValue" -> bound(column.kind(), column.high());
            case "numNulls" -> column.nulls();
            case "numDVs" -> column.distinct();
            case "avgColLen" -> column.averageLength();
            case "maxColLen" -> column.longest();
            case "numTrues" -> column.trues();
            case "numFalses" -> column.falses();
            case "bitVectors" -> column.bitVector();
            case "histogram" -> column.histogram();
            default -> null;
        };
    }

    private static @Nullable Object bound(Kind kind, @Nullable Number value) {
        if (value instanceof BigDecimal decimal) {
            return new Decimal(
                    (short) decimal.scale(),
                    ByteBuffer.wrap(decimal.unscaledValue().toByteArray()));
        }
        if (value != null && kind == Kind.DATE) {
            return new Date(value.longValue());
        }
        return value != null && kind == Kind.TIMESTAMP ? new Timestamp(value.longValue()) : value;
    }

    private static @Nullable Number number(@Nullable Object bound) {
        if (bound instanceof Decimal decimal) {
            return new BigDecimal(new BigInteger(decimal.getUnscaled()), decimal.getScale());
        }
        if (bound instanceof Date date) {
            return date.getDaysSinceEpoch();
        }
        return bound instanceof Timestamp time ? Long.valueOf(time.getSecondsSinceEpoch()) : (Number) bound;
    }
}
