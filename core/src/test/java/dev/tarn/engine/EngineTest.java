package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineTest {
    private static final List<Field> NUMBER = List.of(new Field("n", DataType.BIGINT));

    @TempDir
    Path folder;

    private Engine engine;
    private EngineConnection connection;

    @BeforeEach
    void start() {
        engine = new Engine(0, 2, folder);
        connection = engine.connect();
    }

    @AfterEach
    void stop() {
        connection.close();
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE 'infinity'", "DATE '10000-01-01'", "TIMESTAMP 'infinity'", "TIMESTAMP '-infinity'"})
    void aDateThatNoClientCouldReadIsRefused(String value) {
        Field field = new Field("d", value.startsWith("DATE") ? DataType.DATE : DataType.DATETIME);
        try (Rows rows = connection.query("SELECT " + value, List.of(field))) {
            assertThat(rows.next()).isTrue();
            assertThatThrownBy(() -> rows.get(0)).hasMessageContaining("outside the years 0 to 9999");
        }
    }

    @Test
    void spilledWorkKeepsToItsLimit() {
        engine.limitSpill(() -> 1 << 20);
        connection.execute("SET GLOBAL memory_limit = '16MiB'");
        assertThatThrownBy(() -> connection.execute("CREATE TABLE t AS SELECT range FROM range(10000000)"))
                .hasMessageContainingAll("the disk that spilled work may take", "spill_bytes");
    }

    @Test
    void footersOfFilesAreForgottenAndTheMemoryLimitStays() throws SQLException {
        String file = EngineSql.text(folder.resolve("many.parquet").toString());
        String state = "SELECT memory_usage_bytes > 0, current_setting('memory_limit') FROM duckdb_memory()"
                + " WHERE tag = 'OBJECT_CACHE'";
        connection.execute("COPY (SELECT range AS a, range AS b, range AS c FROM range(2048 * 600)) TO " + file
                + " (ROW_GROUP_SIZE 2048)");
        connection.execute("SELECT count(*) FROM " + file);
        try (Connection own = engine.open();
                Statement statement = own.createStatement()) {
            Housekeeping.purgeFooters(statement);
            assertThat(connection.execute(state).get(0).get(0)).isEqualTo(true);
            statement.execute("SET GLOBAL memory_limit = '6MiB'");
            Housekeeping.purgeFooters(statement);
        }
        assertThat(connection.execute(state)).containsExactly(List.of(false, "6.0 MiB"));
    }

    @Test
    void aResultThatFailsMidwayDoesNotEndQuietly() {
        String failure = EngineSql.failure(ErrorCode.INVALID_VALUE, "'Row ' || range || ' is bad'", "Mend it.");
        try (Rows rows = connection.query(
                "SELECT CASE WHEN range = 9000000 THEN " + failure + " ELSE range END FROM range(10000000)", NUMBER)) {
            assertThat(rows.next()).isTrue();
            assertThatThrownBy(() -> drain(rows)).hasMessage("Row 9000000 is bad. Mend it.");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 20, 200})
    void cancelStopsAQueryWheneverItComes(int delayMillis) {
        CompletableFuture<?> running = CompletableFuture.runAsync(() -> connection
                .query("SELECT count(*) FROM range(1000000000000) WHERE range % 7 = 9", NUMBER)
                .toList());
        CompletableFuture.delayedExecutor(delayMillis, TimeUnit.MILLISECONDS).execute(connection::cancel);
        assertThatThrownBy(() -> running.get(10, TimeUnit.SECONDS)).hasMessageContaining("cancelled");
        connection.resume();
        assertThat(connection.query("SELECT 1::BIGINT", NUMBER).toList()).containsExactly(List.of(1L));
    }

    @Test
    void aRepeatedQueryReadsItsFileAgain() {
        String file = EngineSql.fileList(List.of(folder.resolve("numbers.parquet")));
        String target = EngineSql.text(folder.resolve("numbers.parquet").toString());
        for (long rows = 1; rows <= 3; rows++) {
            connection.execute("COPY (FROM range(" + rows * 1000 + ")) TO " + target);
            assertThat(repeatable("SELECT count(*) FROM read_parquet(" + file + ")")
                            .toList())
                    .containsExactly(List.of(rows * 1000));
        }
    }

    @Test
    void aQueryRunsAgainAfterItWasLeftCancelledOrCrowdedOut() {
        String sql = "FROM range(5000)";
        assertThat(repeatable(sql).toList()).hasSize(5000);
        try (Rows left = repeatable(sql)) {
            assertThat(left.next()).isTrue();
        }
        assertThat(repeatable(sql).toList()).hasSize(5000);
        Rows cancelled = repeatable(sql);
        connection.cancel();
        assertThatThrownBy(cancelled::toList).hasMessageContaining("cancelled");
        connection.resume();
        for (int other = 0; other <= RecentStatements.MOST_STATEMENTS; other++) {
            assertThat(repeatable("FROM range(" + other + ")").toList()).hasSize(other);
        }
        assertThat(repeatable("FROM range(0)").toList()).isEmpty();
        assertThat(repeatable(sql).toList()).hasSize(5000);
    }

    @Test
    void aRepeatedQueryThatFailsMidwayFailsEachTime() {
        String failure = EngineSql.failure(ErrorCode.INVALID_VALUE, "'Row ' || range || ' is bad'", "Mend it.");
        String sql = "SELECT CASE WHEN range = 3000000 THEN " + failure + " ELSE range END FROM range(4000000)";
        for (int run = 0; run < 2; run++) {
            try (Rows rows = repeatable(sql)) {
                assertThatThrownBy(() -> drain(rows)).hasMessage("Row 3000000 is bad. Mend it.");
            }
        }
    }

    @Test
    void valuesOfEveryTypeSurviveALiteralAndAJavaFunction() {
        Map<DataType, Object> values = Map.ofEntries(
                Map.entry(DataType.INT, (long) Integer.MIN_VALUE),
                Map.entry(DataType.LARGEINT, BigInteger.TWO.pow(127).negate()),
                Map.entry(DataType.decimal(38, 10), new BigDecimal("-9999999999999999999999999999.0000000001")),
                Map.entry(DataType.FLOAT, 0.1f),
                Map.entry(DataType.DOUBLE, Double.NEGATIVE_INFINITY),
                Map.entry(DataType.DATE, LocalDate.of(0, 1, 1)),
                Map.entry(DataType.datetime(6), LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_999_000)),
                Map.entry(DataType.time(0), Duration.ofHours(-100)),
                Map.entry(DataType.STRING, "it's \0 \\ 北京 😀"),
                Map.entry(DataType.VARBINARY, new byte[] {0, -1}),
                Map.entry(DataType.IPV6, BigInteger.ONE));
        values.forEach((type, value) -> {
            JavaFunction same = JavaFunction.perRow("same", List.of(type), type, arguments -> arguments[0]);
            String literal = EngineSql.literal(value, type);
            String sql = "SELECT " + literal + ", " + connection.call(same, List.of(literal));
            List<Object> row = connection
                    .query(sql, List.of(new Field("a", type), new Field("b", type)))
                    .toList()
                    .get(0);
            assertThat(row).as(type.toString()).containsExactly(value, value);
        });
    }

    @Test
    void fileNamesAreNotPatterns() {
        for (String name : List.of("a*[1]?'.parquet", "ab1c'.parquet")) {
            connection.execute(
                    "COPY (SELECT 1) TO " + EngineSql.text(folder.resolve(name).toString()));
        }
        String files = EngineSql.fileList(List.of(folder.resolve("a*[1]?'.parquet")));
        assertThat(connection.execute("SELECT filename FROM read_parquet(" + files + ")"))
                .containsExactly(List.of(folder.resolve("a*[1]?'.parquet").toString()));
    }

    private Rows repeatable(String sql) {
        return connection.queryRepeatable(sql, NUMBER);
    }

    private static void drain(Rows rows) {
        while (rows.next()) {
            rows.get(0);
        }
    }
}
