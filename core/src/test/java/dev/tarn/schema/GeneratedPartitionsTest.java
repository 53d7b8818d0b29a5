package dev.tarn.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.types.DataType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratedPartitionsTest {
    private static final long GIGABYTE = 1L << 30;
    // A Friday evening in UTC, and Saturday 1 March in Shanghai.
    private static final Instant NOW = Instant.parse("2025-02-28T20:00:00Z");

    @ParameterizedTest
    @CsvSource({"400M, 1, 1", "2G, 2, 2", "10G, 1, 1", "100G, 4, 3", "1T, 10, 3"})
    void bucketsFollowTheEstimateAndTheDisks(String estimate, int onOneLargeDisk, int onThreeSmallDisks) {
        assertThat(new AutoBuckets(List.of(500 * GIGABYTE)).forEstimate(estimate))
                .isEqualTo(onOneLargeDisk);
        assertThat(new AutoBuckets(Collections.nCopies(3, 40 * GIGABYTE)).forEstimate(estimate))
                .isEqualTo(onThreeSmallDisks);
    }

    @Test
    void laterPartitionsAreSizedFromEarlierOnes() {
        TableDefinition table = table(DataType.DATE, Map.of("_auto_bucket", "true"));
        AutoBuckets buckets = new AutoBuckets(List.of(5000 * GIGABYTE));
        assertThat(buckets.forNext(table, List.of(10 * GIGABYTE, 20 * GIGABYTE, 0L)))
                .isEqualTo(6);
        assertThat(buckets.forNext(table, List.of(40 * GIGABYTE, 20 * GIGABYTE)))
                .isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({
        "DAY, time_zone, Asia/Shanghai, p20250301, 2025-03-01T00:00",
        "HOUR, buckets, 2, p2025022820, 2025-02-28T20:00",
        "WEEK, start_day_of_week, 6, p2025_08, 2025-02-22T00:00",
        "MONTH, start_day_of_month, 5, p202502, 2025-02-05T00:00",
        "YEAR, buckets, 2, p2025, 2025-01-01T00:00"
    })
    void theCurrentPeriodHasDorissNameAndStart(
            String unit, String property, String value, String name, LocalDateTime start) {
        PartitionDefinition first = dynamic(DataType.DATETIME, unit, Map.of(property, value))
                .missing(List.of(), () -> 1)
                .get(0);
        assertThat(first.name()).isEqualTo(name);
        assertThat(((PartitionBounds.Range) first.bounds()).lower()).isEqualTo(RangeBound.of(start));
    }

    @Test
    void oldPartitionsExpireUnlessReserved() {
        List<PartitionDefinition> week = dynamic(
                        DataType.INT, "DAY", Map.of("history_partition_num", "4", "create_history_partition", "true"))
                .missing(List.of(), () -> 1);
        DynamicPartitions later = dynamic(
                DataType.INT, "DAY", Map.of("start", "-1", "reserved_history_periods", "[2025-02-25,2025-02-25]"));
        assertThat(week)
                .filteredOn(later::hasExpired)
                .extracting(PartitionDefinition::name)
                .containsExactly("p20250224", "p20250226");
        assertThat(later.missing(week, () -> 1)).isEmpty();
    }

    private static DynamicPartitions dynamic(DataType type, String unit, Map<String, String> more) {
        Map<String, String> properties = new HashMap<>();
        Stream.of(Map.of("time_unit", unit, "prefix", "p", "end", "1", "time_zone", "UTC"), more)
                .forEach(given -> given.forEach((name, value) -> properties.put("dynamic_partition." + name, value)));
        return DynamicPartitions.of(table(type, properties), NOW).orElseThrow();
    }

    private static TableDefinition table(DataType type, Map<String, String> properties) {
        return new TableDefinition(
                List.of(new Column(1, "d", type, false)),
                KeyModel.DUPLICATE,
                1,
                1,
                new Partitioning(Partitioning.Kind.RANGE, List.of(1)),
                Distribution.random(10),
                List.of(),
                "",
                properties);
    }
}
