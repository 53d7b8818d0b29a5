package dev.tarn.types;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FloatingTextTest {
    @Test
    void printsTheExactValueRoundedHalfToEven() {
        Random random = new Random(1);
        for (int exponent = -20; exponent <= 20; exponent++) {
            double power = Double.parseDouble("1e" + exponent);
            List.of(power, Math.nextUp(power), Math.nextDown(power), power * (1 - 1e-15))
                    .forEach(FloatingTextTest::check);
            for (int sample = 0; sample < 300; sample++) {
                check(random.nextDouble(-10, 10) * power);
                check(random.nextInt(10_000) * power);
                check(Math.scalb((double) random.nextInt(1 << 24), -random.nextInt(20)));
            }
        }
    }

    private static void check(double value) {
        assertThat(new BigDecimal(ValueText.of(value, DataType.DOUBLE)))
                .isEqualByComparingTo(new BigDecimal(value, new MathContext(16, RoundingMode.HALF_EVEN)));
        assertThat(new BigDecimal(ValueText.of((float) value, DataType.FLOAT)))
                .isEqualByComparingTo(new BigDecimal((float) value, new MathContext(7, RoundingMode.HALF_EVEN)));
    }
}
