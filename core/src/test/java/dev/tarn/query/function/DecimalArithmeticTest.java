package dev.tarn.query.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecimalArithmeticTest {
    private static final long SEED = 20250301;
    private static final List<DataType> TYPES = List.of(
            DataType.decimal(3, 3),
            DataType.decimal(9, 0),
            DataType.decimal(15, 2),
            DataType.decimal(18, 9),
            DataType.decimal(27, 4),
            DataType.decimal(38, 6),
            DataType.decimal(38, 25));

    private final Random random = new Random(SEED);
    private final Functions functions =
            new Functions(new CallContext(Instant.EPOCH, ZoneOffset.UTC, "default", "root", "%", 1));

    /** The values are of every size, so that they fall on both sides of each switch from the engine to Java. */
    @Test
    void agreesWithBigDecimal(@TempDir Path data) {
        try (Warehouse warehouse = Warehouse.open(data);
                Session session = warehouse.session()) {
            for (List<DataType> types : Lists.cartesianProduct(TYPES, TYPES)) {
                check(session, types, "+", BigDecimal::add, RoundingMode.HALF_UP);
                check(session, types, "*", BigDecimal::multiply, RoundingMode.HALF_UP);
                check(
                        session,
                        types,
                        "/",
                        (a, b) -> a.divide(b, DataType.MAX_DECIMAL_PRECISION, RoundingMode.DOWN),
                        RoundingMode.DOWN);
            }
        }
    }

    @Test
    void usesSixtyFourBitsOnlyWhereTheLimitsAllow() {
        Scalar price = new Symbol(1, "x", DataType.decimal(15, 2)).reference();
        Scalar square = functions.scalar("*", List.of(price, price));

        assertThat(narrowed(square, Optional.of(new BigDecimal("3000000")))).isEqualTo(DataType.decimal(18, 4));
        assertThat(narrowed(square, Optional.of(new BigDecimal("4000000")))).isEqualTo(DataType.decimal(30, 4));
        assertThat(narrowed(square, Optional.empty())).isEqualTo(DataType.decimal(30, 4));
    }

    private static DataType narrowed(Scalar value, Optional<BigDecimal> limit) {
        return new ShortDecimals(symbol -> limit).narrow(value).type();
    }

    private void check(
            Session session,
            List<DataType> types,
            String operator,
            BinaryOperator<BigDecimal> exact,
            RoundingMode mode) {
        DataType result = functions
                .scalar(operator, Lists.transform(types, type -> new Symbol(1, "x", type).reference()))
                .type();
        StringJoiner rows = new StringJoiner(", ");
        List<BigDecimal> expected = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            BigDecimal a = sample(types.get(0));
            BigDecimal b = sample(types.get(1));
            BigDecimal value = exact.apply(a, b).setScale(result.scale(), mode);
            // A sum rounds its operands, not its result.
            if (operator.equals("+")) {
                value = a.setScale(result.scale(), mode).add(b.setScale(result.scale(), mode));
            }
            if (value.precision() <= result.precision()) {
                rows.add("(%d, CAST('%s' AS %s), CAST('%s' AS %s))".formatted(i, a, types.get(0), b, types.get(1)));
                expected.add(value);
            }
        }
        String sql = "SELECT a " + operator + " b FROM (VALUES " + rows + ") t(k, a, b) ORDER BY k";
        assertThat(Lists.transform(session.execute(sql).toList(), row -> row.get(0)))
                .as(sql)
                .isEqualTo(expected);
    }

    private BigDecimal sample(DataType type) {
        BigInteger limit =
                BigInteger.TEN.pow(1 + random.nextInt(type.precision())).subtract(BigInteger.ONE);
        BigInteger units = random.nextInt(8) == 0
                ? limit
                : new BigInteger(128, random).mod(limit).add(BigInteger.ONE);
        return new BigDecimal(random.nextBoolean() ? units : units.negate(), type.scale());
    }
}
