package dev.tarn.query.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls every scalar function on edge values. The SQL tests hold the expected answers; this holds what is true of all. */
class FunctionTableTest {
    private static final long SEED = 7;
    private static final int CALLS_PER_OVERLOAD = 4;
    private static final List<String> TEXTS = List.of(
            "''", "'a'", "' añb,a '", "'%'", "'12'", "'%Y-%m-%d'", "'2024-02-29'", "'1.2.3.4'", "'month'", "'+08:00'");
    private static final List<String> INTEGERS = List.of("0", "1", "-1", "3", "-3", "256", "-2147483648");
    private static final List<String> PERIODS = List.of("1", "2", "3", "5", "7", "12", "256", "0", "NULL");
    private static final List<String> DECIMALS = List.of("0.0", "-0.5", "2.50", "99.995", "12345678901234567890.125");
    private static final List<String> DOUBLES = List.of("0e0", "-2.5e0", "0.125e0", "1e300", "CAST('nan' AS DOUBLE)");
    private static final List<String> MOMENTS = List.of(
            "DATE '0000-01-01'",
            "DATE '2024-02-29'",
            "DATE '9999-12-31'",
            "TIMESTAMP '1969-12-31 23:59:59.5'",
            "TIMESTAMP '2021-01-03 12:00:00'");

    private final Random random = new Random(SEED);

    @Test
    void constantsAndColumnsGiveTheSameAnswer(@TempDir Path data) {
        List<String> faults = new ArrayList<>();
        int answered = 0;
        try (Warehouse warehouse = Warehouse.open(data);
                Session session = warehouse.session()) {
            for (Signature signature : signatures()) {
                for (int i = 0; i < CALLS_PER_OVERLOAD; i++) {
                    List<String> arguments = signature.parameters().stream()
                            .map(parameter -> parameter.name().equals("period")
                                    ? PERIODS.get(random.nextInt(PERIODS.size()))
                                    : sample(parameter.domain()))
                            .toList();
                    String constants = outcome(session, signature, arguments);
                    String columns =
                            outcome(session, signature, Lists.transform(arguments, value -> "nullable(" + value + ")"));
                    answered += columns.startsWith("value") ? 1 : 0;
                    // A bad constant is refused at once, even beside a NULL.
                    boolean refusedEarly = constants.equals("INVALID_ARGUMENT") && arguments.contains("NULL");
                    boolean differ = !constants.equals(columns) && !refusedEarly && !columns.equals("needs a constant");
                    if (differ || constants.startsWith("fault")) {
                        faults.add("%n%s%s: %s, but on columns %s"
                                .formatted(signature.name(), arguments, constants, columns));
                    }
                }
            }
        }
        assertThat(faults).as("faults with seed " + SEED).isEmpty();
        assertThat(answered).isGreaterThan(signatures().size() * CALLS_PER_OVERLOAD * 3 / 4);
    }

    @Test
    void noNameIsInTwoFamilies() {
        assertThat(Arrays.stream(Family.values()).flatMap(family -> family.names().stream()))
                .doesNotHaveDuplicates();
    }

    /** Left out are functions of the clock or of chance, and those whose argument's value decides their type. */
    private static List<Signature> signatures() {
        Set<String> leftOut = Set.of("rand", "random_bytes", "array_shuffle", "str_to_date", "date_trunc");
        return Arrays.stream(Family.values())
                .filter(family -> family.isScalar() && family != Family.SESSION && family != Family.PREDICATES)
                .flatMap(family -> family.names().stream().flatMap(name -> family.overloads(name).stream()))
                .map(Definition::signature)
                .filter(signature -> !signature.parameters().isEmpty() && !leftOut.contains(signature.name()))
                .distinct()
                .toList();
    }

    private String sample(Domain domain) {
        List<String> values = switch (domain) {
            case TEXT, BYTES -> TEXTS;
            case VARBINARY -> List.of("x'00ff61'", "to_binary('61')");
            case DECIMAL -> DECIMALS;
            case DOUBLE -> DOUBLES;
            case ANY, COMMON, NUMBER -> List.of(INTEGERS, DECIMALS, DOUBLES).get(random.nextInt(3));
            case DATE, DATETIME, MOMENT -> MOMENTS;
            case TIME -> List.of("CAST('-100:02:03.5' AS TIME(1))");
            case IPV4, IPV6 -> List.of("CAST('1.2.3.4' AS IPV4)");
            case ARRAY, SCALARS -> List.of("[1, 2, 2]", "[3, NULL]", "CAST([] AS ARRAY<INT>)");
            case MAP -> List.of("map(1, 2, 3, NULL)");
            case BITMAP -> List.of("bitmap_from_string('1,3,256')", "bitmap_empty()");
            case QUANTILE_STATE -> List.of("to_quantile_state(1.5, 2048)");
            case HLL -> List.of("hll_hash('a')");
            default -> INTEGERS;
        };
        return random.nextInt(10) == 0 ? "NULL" : values.get(random.nextInt(values.size()));
    }

    private static String outcome(Session session, Signature signature, List<String> arguments) {
        String call = "`" + signature.name() + "`(" + String.join(", ", arguments) + ")";
        // A selected bitmap shows as NULL, without being computed.
        String shown = signature.result().equals("bitmap") ? "bitmap_count(" + call + ")" : call;
        try (Rows rows = session.execute("SELECT " + shown)) {
            Object value = rows.next() ? rows.get(0) : null;
            if (value == null && !rows.fields().get(0).nullable()) {
                return "fault: NULL in a type that allows none";
            }
            if (value instanceof byte[] bytes) {
                return "value " + Arrays.toString(bytes);
            }
            return "value "
                    + (value instanceof BigDecimal number
                            ? number.stripTrailingZeros().toPlainString()
                            : value);
        } catch (TarnException refusal) {
            if (refusal.code().kind() != ErrorCode.Kind.USER || refusal.code() == ErrorCode.SYNTAX) {
                return "fault: " + refusal.getMessage();
            }
            return refusal.reason().contains("must be a constant")
                    ? "needs a constant"
                    : refusal.code().toString();
        }
    }
}
