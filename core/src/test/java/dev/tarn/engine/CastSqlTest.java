package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine's casts must give what {@link Conversions} gives, or a constant and a column would compare differently. */
class CastSqlTest {
    private static final long SEED = 20250301;
    private static final int TEXTS = 3000;
    private static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");
    private static final List<DataType> TYPES = List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INT,
            DataType.BIGINT,
            DataType.LARGEINT,
            DataType.decimal(2, 2),
            DataType.decimal(9, 0),
            DataType.decimal(15, 2),
            DataType.decimal(20, 4),
            DataType.decimal(38, 0),
            DataType.decimal(38, 20),
            DataType.decimal(40, 0),
            DataType.decimal(76, 38),
            DataType.decimal(76, 76),
            DataType.timestamptz(0),
            DataType.timestamptz(6),
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.DATE,
            DataType.DATETIME,
            DataType.datetime(3),
            DataType.datetime(6),
            DataType.time(0),
            DataType.time(6),
            DataType.varchar(5),
            DataType.STRING,
            DataType.IPV4,
            DataType.IPV6);
    private static final List<String> EDGES = List.of(
            "",
            "0",
            "-0",
            "1",
            "-1",
            "007",
            "127",
            "128",
            "-128",
            "-129",
            "32767",
            "2147483647",
            "-2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "9007199254740993",
            "170141183460469231731687303715884105727",
            "-170141183460469231731687303715884105728",
            "99999999999999999999999999999999999999",
            "0.5",
            "-0.5",
            "2.5",
            "0.995",
            "-0.005",
            "1.005",
            "127.9",
            "-128.9",
            "1.0",
            "999999999.5",
            "9999999999999.995",
            "123456789012345.6789",
            "0.12345678901234567891",
            "1e2",
            "1.5E-3",
            "1e16",
            "3.4028235e38",
            "1e39",
            "1e400",
            "4.9e-324",
            "nan",
            "inf",
            "-Infinity",
            "1_000",
            "0x10",
            "0b1",
            "+-1",
            "true",
            "No",
            "añbc",
            "epoch",
            "2020-02-29",
            "2021-02-29",
            "0000-01-01",
            "9999-12-31",
            "20-01-02",
            "20200131",
            "20200131235959",
            "1969-12-31 23:59:59.5",
            "2020-12-31 23:59:59.9995",
            "9999-12-31 23:59:59.999999",
            "2020-01-01T24:00:00",
            "2020-01-01 10:00:00+01:00",
            "12:34:56.789",
            "-838:59:59",
            "1.2.3.4",
            "::ffff:1.2.3.4",
            "2001:db8::1");

    private final Random random = new Random(SEED);

    @Test
    void agreesWithConversions(@TempDir Path spill) {
        List<String> texts = Stream.concat(
                        EDGES.stream(), Stream.generate(this::mistyped).limit(TEXTS))
                .distinct()
                .toList();
        List<String> faults = new ArrayList<>();
        try (Engine engine = new Engine(1L << 28, 1, spill);
                EngineConnection connection = engine.connect()) {
            for (DataType from : TYPES) {
                List<Object> values = texts.stream()
                        .map(text -> Conversions.fit(text, DataType.STRING, from, ZONE))
                        .filter(Objects::nonNull)
                        .distinct()
                        .limit(from.isText() ? TEXTS : TEXTS / 20)
                        .toList();
                connection.execute(values.stream()
                        .map(value -> "(" + EngineSql.literal(value, from) + ")")
                        .collect(Collectors.joining(
                                ", ", "CREATE OR REPLACE TABLE t AS FROM (VALUES ", ", (NULL)) v(x)")));
                TYPES.stream()
                        .filter(to -> CastSql.isPossible(from, to))
                        .forEach(to -> compare(from, to, connection, faults));
            }
        }
        assertThat(faults).as("differences with seed " + SEED).isEmpty();
    }

    private static void compare(DataType from, DataType to, EngineConnection connection, List<String> faults) {
        String sql = "SELECT x, " + CastSql.cast("x", from, to, ZONE, connection) + ", "
                + CastSql.fit("x", from, to, ZONE, connection) + " FROM t";
        List<Field> fields = List.of(new Field("x", from), new Field("cast", to), new Field("fit", to));
        for (List<@Nullable Object> row : connection.query(sql, fields).toList()) {
            Object value = row.get(0);
            Object cast = value == null ? null : Conversions.cast(value, from, to, ZONE);
            Object fit = value == null ? null : Conversions.fit(value, from, to, ZONE);
            boolean promisesHold = value == null
                    || ((cast != null || CastSql.canFail(from, to)) && (fit != null || !CastSql.alwaysFits(from, to)));
            if (!promisesHold || !Objects.equals(cast, row.get(1)) || !Objects.equals(fit, row.get(2))) {
                faults.add("%n%s to %s: the engine gives %s, Java %s and %s".formatted(from, to, row, cast, fit));
            }
        }
    }

    /** An edge value with a few characters put in, changed or left out. */
    private String mistyped() {
        String alphabet = "0123456789012345678901234567890123456789 +-._:/eExT\t";
        StringBuilder text = new StringBuilder(EDGES.get(random.nextInt(EDGES.size())));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            int pick = random.nextInt(alphabet.length());
            text.replace(at, at + random.nextInt(2), random.nextInt(4) == 0 ? "" : alphabet.substring(pick, pick + 1));
        }
        return text.toString();
    }
}
