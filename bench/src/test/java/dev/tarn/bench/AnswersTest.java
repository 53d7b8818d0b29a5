package dev.tarn.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private static boolean same(Object duck, Object tarn) {
        return sameRows(List.of(Arrays.asList(duck)), List.of(Arrays.asList(tarn)));
    }

    private static boolean sameRows(List<List<Object>> duck, List<List<Object>> tarn) {
        return catchThrowable(() -> Answers.requireSame("Q", duck, tarn)) == null;
    }

    @Test
    void onlyAQuotientMayDifferAndOnlyInItsLastDigit() {
        assertThat(same(25.522005853, new BigDecimal("25.5220"))).isTrue();
        assertThat(same(25.522005853, new BigDecimal("25.5222"))).isFalse();
        assertThat(same(25.522005853, new BigDecimal("25.52"))).isFalse();
        assertThat(same(new BigDecimal("1.0001"), new BigDecimal("1.0002"))).isFalse();
        assertThat(same(7, 7L)).isTrue();
        assertThat(same(7, "7")).isFalse();
        assertThat(same(0.0, null)).isFalse();
    }

    @Test
    void everyRowCountsAndSoDoesTheirOrder() {
        assertThat(sameRows(List.of(List.of(1), List.of(2)), List.of(List.of(2), List.of(1))))
                .isFalse();
        assertThat(sameRows(List.of(List.of(1)), List.of(List.of(1), List.of(2))))
                .isFalse();
        assertThat(sameRows(List.of(List.of(1)), List.of(List.of(1, 2)))).isFalse();
    }
}
