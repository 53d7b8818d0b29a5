package dev.tarn.spark.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.types.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyBytesTest {
    private static final BigInteger WIDEST = BigInteger.TEN.pow(76);
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    /** Each list has values of one type. */
    private static final List<List<?>> COLUMNS = List.of(
            List.of(Long.MIN_VALUE, -256L, -1L, 0L, 255L, Long.MAX_VALUE),
            List.of(false, true),
            List.of(WIDEST.negate(), BigInteger.valueOf(-1), BigInteger.ZERO, WIDEST),
            Stream.of(-129, -128, -1, 0, 127, 128)
                    .map(cents -> BigDecimal.valueOf(cents, 2))
                    .toList(),
            List.of(Double.NEGATIVE_INFINITY, -2.5, -1e-300, -0.0, 0.0, 2.5, Double.NaN),
            List.of(LocalDate.of(0, 1, 1), LocalDate.EPOCH, LocalDate.of(9999, 12, 31)),
            List.of(EPOCH.minusNanos(1000), EPOCH, EPOCH.plusYears(8000)),
            List.of(Duration.ofHours(-1), Duration.ZERO),
            List.of("", "\0", "\0\0", "\1", "a", "a\0", "é", "\uFB00", "🏿"),
            List.of(List.of(), Collections.singletonList(null), List.of(""), List.of("", ""), List.of("a")));

    @Test
    void keysOfTwoColumnsCompareAsTheirValuesDo() {
        for (List<?> column : COLUMNS) {
            List<Object> values = new ArrayList<>(column);
            values.add(null);
            List<List<Object>> keys = values.stream()
                    .flatMap(first -> values.stream().map(second -> Arrays.asList(first, second)))
                    .toList();
            for (List<Object> left : keys) {
                keys.forEach(right -> assertThat(Integer.signum(Arrays.compareUnsigned(bytes(left), bytes(right))))
                        .as("%s against %s", left, right)
                        .isEqualTo(Integer.signum(Values.compareTuples(left, right))));
            }
        }
    }

    private static byte[] bytes(List<Object> key) {
        return new KeyBytes().addAll(key, List.of(0, 1)).toBytes();
    }
}
