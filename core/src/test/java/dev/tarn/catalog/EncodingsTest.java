package dev.tarn.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EncodingsTest {
    @Property(seed = "7", tries = 300)
    void everyKindOfBoundComesBackExactly(
            @ForAll long whole,
            @ForAll double real,
            @ForAll BigDecimal decimal,
            @ForAll String text,
            @ForAll int days) {
        List<Object> values = List.of(
                whole,
                real,
                (float) real,
                decimal,
                text,
                whole > 0,
                BigInteger.valueOf(whole).shiftLeft(63),
                LocalDate.ofEpochDay(days),
                LocalDate.ofEpochDay(days).atStartOfDay().plusNanos(whole),
                Duration.ofNanos(whole),
                Double.NaN,
                -0.0);
        Map<Integer, ColumnBounds> columns = new HashMap<>();
        for (Object value : values) {
            columns.put(3 * columns.size() - 7, new ColumnBounds(value, null, whole));
        }
        FileStatistics statistics = new FileStatistics(Map.of(days, whole), Arrays.asList(null, text), values, columns);

        FileStatistics read = new FileStatistics(statistics.packed());

        assertThat(read.rows()).isEqualTo(whole);
        assertThat(read.rowsByBucket()).isEqualTo(Map.of(days, whole));
        assertThat(read.leastKey()).containsExactly(null, text);
        assertThat(read.greatestKey()).isEqualTo(values);
        assertThat(read.columns()).isEqualTo(columns);
        for (int id = -9; id < 3 * values.size(); id++) {
            assertThat(read.bounds(id)).isEqualTo(Optional.ofNullable(columns.get(id)));
        }
    }

    @Test
    void theBytesAreFixed() {
        byte[] bytes = ValueCodec.encode(Arrays.asList(-65L, "é", null, new byte[] {7}));

        assertThat(bytes).containsExactly('L', 8, 'i', 0x81, 1, 's', 4, 0xc3, 0xa9, 'N', 'b', 2, 7);
        assertThat(ValueCodec.decode(bytes)).containsExactly(-65L, "é", null, new byte[] {7});
    }
}
