package dev.tarn.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BloomPagesTest {
    private static final Column NUMBERS = new Column(1, "n", DataType.BIGINT, true);
    private static final int ADDED = 100_000;

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.01, 0.001})
    void holdsEveryValueAndFewOthers(double rate) {
        List<byte[]> pages = filterOf(ADDED, rate);

        assertThat(held(pages, 0, ADDED)).isEqualTo(ADDED);
        assertThat((double) held(pages, ADDED, 5 * ADDED) / (4 * ADDED)).isBetween(rate * 0.75, rate * 1.25);
    }

    @Test
    void neverTakesMuchMoreThanAMegabyte() {
        List<byte[]> pages = filterOf(600_000, 0.0001);

        assertThat(pages.stream().mapToInt(page -> page.length).sum()).isBetween(1 << 20, (1 << 20) + 300);
        assertThat(held(pages, 0, 600_000)).isEqualTo(600_000);
    }

    @Test
    void oneOfTooManyValuesLetsAllThrough() {
        List<byte[]> pages = filterOf(2_200_000, 0.05);

        assertThat(pages).hasSize(1);
        assertThat(held(pages, 2_199_000, 2_201_000)).isEqualTo(2_000);
    }

    @Test
    void equalValuesHashAlike() {
        assertThat(ValueHash.of(new BigDecimal("1.50"))).isEqualTo(ValueHash.of(new BigDecimal("1.5")));
        assertThat(ValueHash.of(BigInteger.valueOf(-7))).isEqualTo(ValueHash.of(-7L));
        assertThat(ValueHash.of(-0.0)).isEqualTo(ValueHash.of(0.0f));
    }

    /** Stored filters would hide rows if this changed. The number is SplitMix64's first output for the seed 0. */
    @Test
    void theHashIsFixed() {
        assertThat(ValueHash.of(0L)).isEqualTo(0xe220a8397b1dcdafL);
        assertThat(ValueHash.of("a")).isEqualTo(ValueHash.of(0xaf63dc4c8601ec8cL));
    }

    private static List<byte[]> filterOf(int count, double rate) {
        BloomPages bloom = new BloomPages(new FileFilter(NUMBERS, 0, rate, 64));
        LongStream.range(0, count).map(ValueHash::of).forEach(bloom::add);
        return bloom.pages();
    }

    private static long held(List<byte[]> pages, long from, long to) {
        return LongStream.range(from, to)
                .map(ValueHash::of)
                .filter(hash -> BloomPages.mayHold(pages.get(BloomPages.pageOf(hash, pages.size())), hash))
                .count();
    }
}
