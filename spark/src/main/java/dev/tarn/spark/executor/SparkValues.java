package dev.tarn.spark.executor;

import dev.tarn.engine.WideDecimalSql;
import dev.tarn.types.DataType;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's values as Tarn's. */
final class SparkValues {
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    private SparkValues() {}

    static @Nullable Object read(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INT -> ((Number) value).longValue();
            case LARGEINT -> WideDecimalSql.decode((String) value, type).toBigInteger();
            case DECIMAL256 -> WideDecimalSql.decode((String) value, type);
            case TIME -> Duration.of((Long) value, ChronoUnit.MICROS);
            case IPV6 -> new BigInteger((String) value, 16);
            case ARRAY, MAP -> {
                List<@Nullable Object> entries = new ArrayList<>();
                CollectionConverters.asJava((Seq<?>) value).forEach(entry -> entries.add(read(entry, type.entry())));
                yield entries;
            }
            case STRUCT -> {
                List<@Nullable Object> members = new ArrayList<>();
                type.children().forEach(member -> members.add(read(((Row) value).get(members.size()), member.type())));
                yield members;
            }
            default -> value;
        };
    }

    static long micros(LocalDateTime moment) {
        return ChronoUnit.MICROS.between(EPOCH, moment);
    }
}
