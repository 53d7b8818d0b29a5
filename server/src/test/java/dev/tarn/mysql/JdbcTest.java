package dev.tarn.mysql;

import static dev.tarn.mysql.Driver.rows;
import static dev.tarn.mysql.Driver.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JdbcTest extends WithServer {
    private static final List<Object> VALUES = List.of(
            true,
            -128,
            32_767,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            "-170141183460469231731687303715884105727",
            1.5f,
            -0.1,
            new BigDecimal("-0.05"),
            new BigDecimal("12345678901234567890.0123456789"),
            LocalDate.of(1969, 12, 31),
            LocalDateTime.of(1969, 12, 31, 23, 59, 58, 120_000_000),
            "it's \\ ? \0 \n 😀",
            "");

    private static void assertFails(int number, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getErrorCode())
                                .as(failure.getMessage())
                                .isEqualTo(number));
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeMakesTheRoundTrip(Driver driver) throws SQLException {
        String table = "types_" + driver;
        server.sql("CREATE TABLE " + table + " (a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f LARGEINT, g FLOAT,"
                + " h DOUBLE, i DECIMAL(4,2), j DECIMAL(38,10), k DATE, l DATETIME(3), m VARCHAR(40), n STRING)");
        try (Connection connection = driver.connect(server);
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO " + table + " VALUES (?" + ", ?".repeat(13) + ")");
                PreparedStatement select = connection.prepareStatement("SELECT * FROM " + table + " ORDER BY a")) {
            for (boolean nulls : List.of(true, false)) {
                for (int index = 0; index < VALUES.size(); index++) {
                    insert.setObject(index + 1, nulls ? null : VALUES.get(index));
                }
                assertThat(insert.executeUpdate()).isOne();
            }
            ResultSet result = select.executeQuery();
            for (boolean nulls : List.of(true, false)) {
                assertThat(result.next()).isTrue();
                for (int index = 0; index < VALUES.size(); index++) {
                    assertThat(result.getObject(index + 1)).matches(value -> (value == null) == nulls);
                    if (!nulls) {
                        Object expected = VALUES.get(index);
                        assertThat(result.getObject(index + 1, expected.getClass()))
                                .isEqualTo(expected);
                    }
                }
            }
            assertTypes(result.getMetaData());
        }
    }

    private static void assertTypes(ResultSetMetaData columns) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int column = 2; column <= 13; column++) {
            names.add(columns.getColumnTypeName(column).replace("INTEGER", "INT"));
        }
        assertThat(String.join(" ", names))
                .isEqualTo("TINYINT SMALLINT INT BIGINT CHAR FLOAT DOUBLE DECIMAL DECIMAL DATE DATETIME CHAR");
        assertThat(List.of(columns.getPrecision(10), columns.getScale(10))).containsExactly(38, 10);
    }

    @ParameterizedTest
    @EnumSource
    void parametersStandInFiltersAndLimits(Driver driver) throws SQLException {
        try (Connection connection = driver.connect(server);
                PreparedStatement query = connection.prepareStatement("SELECT number, ? AS said, '?' FROM"
                        + " numbers('number' = '100') WHERE number > ? ORDER BY number LIMIT ? OFFSET ?")) {
            query.setString(1, "' OR 1 -- ");
            query.setInt(3, 2);
            query.setLong(4, 1);
            for (int least : List.of(10, 20)) {
                query.setInt(2, least);
                assertThat(rows(query.executeQuery()))
                        .containsExactly((least + 2) + "|' OR 1 -- |?", (least + 3) + "|' OR 1 -- |?");
            }
            query.setDouble(1, 2.5);
            assertThat(rows(query.executeQuery())).containsExactly("22|2.5|?", "23|2.5|?");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL_BINARY", "MARIADB_BINARY"})
    void theServerDescribesAndTakesStreamsTimesAndBytes(Driver driver) throws SQLException {
        try (Connection connection = driver.connect(server);
                PreparedStatement query = connection.prepareStatement(
                        "SELECT number, length(?) AS size, ?, ? FROM numbers('number' = '1') WHERE number < ?")) {
            assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(4);
            assertThat(query.getMetaData().getColumnType(1)).isEqualTo(Types.BIGINT);
            assertThat(query.getMetaData().getColumnLabel(2)).isEqualTo("size");
            byte[] bytes = {0, -1, -2};
            for (int size : List.of(300_000, 5)) {
                query.setCharacterStream(1, new StringReader("é".repeat(size)));
                query.setObject(2, LocalTime.of(13, 2, 3, 500_000_000));
                query.setBytes(3, bytes);
                query.setBigDecimal(4, new BigDecimal("0.5"));
                ResultSet result = query.executeQuery();
                assertThat(result.next()).isTrue();
                assertThat(result.getInt(2)).isEqualTo(2 * size);
                assertThat(result.getObject(3, LocalTime.class)).isEqualTo("13:02:03.5");
                assertThat(result.getBytes(4)).isEqualTo(bytes);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void batchesLoadEveryRow(Driver driver) throws SQLException {
        String table = "batch_" + driver;
        server.sql("CREATE TABLE " + table + " (k INT, v VARCHAR(9))");
        for (boolean rewrite : List.of(true, false)) {
            try (Connection connection = driver.connect(server, "rewriteBatchedStatements=" + rewrite);
                    PreparedStatement insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (?, ?)");
                    Statement mixed = connection.createStatement()) {
                for (int key = 1; key <= 5; key++) {
                    insert.setInt(1, key);
                    insert.setString(2, key == 3 ? null : "v" + key);
                    insert.addBatch();
                    mixed.addBatch(key == 1 ? "INSERT INTO " + table + " VALUES (0, ';')" : "SET @k = " + key);
                }
                assertThat(insert.executeBatch()).hasSize(5);
                assertThat(mixed.executeBatch()).containsExactly(1, 0, 0, 0, 0);
            }
        }
        assertThat(server.sql("SELECT count(*), count(v), max(k) FROM " + table))
                .containsExactly(List.of(12L, 10L, 5L));
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void severalStatementsNeedTheClientsConsent(Driver driver) throws SQLException {
        try (Connection connection = driver.connect(server, "allowMultiQueries=true");
                Statement statement = connection.createStatement()) {
            assertThat(statement.execute("SELECT ';'; SET @a = 2; /* ; */ SELECT @a;"))
                    .isTrue();
            assertThat(rows(statement.getResultSet())).containsExactly(";");
            assertThat(statement.getMoreResults()).isFalse();
            assertThat(statement.getMoreResults()).isTrue();
            assertThat(rows(statement.getResultSet())).containsExactly("2");
            assertFails(1054, () -> statement.execute("SET @a = 3; SELECT nothing; SET @a = 4"));
            assertThat(run(connection, "SELECT @a")).containsExactly("3");
        }
        try (Connection connection = driver.connect(server)) {
            assertFails(1064, () -> run(connection, "SET @a = 1; SELECT 2"));
            assertThat(run(connection, "SELECT @a; -- done")).containsExactly("null");
        }
    }

    @ParameterizedTest
    @EnumSource
    void textStaysTextWithoutBackslashEscapes(Driver driver) throws SQLException {
        try (Connection connection = driver.connect(server)) {
            run(connection, "SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
            try (PreparedStatement query = connection.prepareStatement("SELECT ?")) {
                query.setString(1, "a', 'b");
                assertThat(rows(query.executeQuery())).containsExactly("a', 'b");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL_BINARY", "MARIADB"})
    void packetsOver16MegabytesPassBothWays(Driver driver) throws SQLException {
        try (Connection connection = driver.connect(server, "maxAllowedPacket=67108864");
                PreparedStatement echo = connection.prepareStatement("SELECT ? AS a");
                PreparedStatement repeat = connection.prepareStatement("SELECT repeat('x', ?) AS a")) {
            String text = "0123456789abcdefg".repeat(1 << 20);
            echo.setString(1, text);
            assertThat(rows(echo.executeQuery()).equals(List.of(text))).isTrue();
            // The row fills one packet exactly, so an empty one must follow.
            int exact = Packets.FULL - (driver.isMysql() ? 6 : 4);
            repeat.setInt(1, exact);
            assertThat(rows(repeat.executeQuery()).get(0).length()).isEqualTo(exact);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anErrorAmongTheRowsIsAnError(Driver driver) throws SQLException {
        try (Connection connection = driver.connect(server);
                PreparedStatement query = connection.prepareStatement(
                        "SELECT number + 9223372036854275807 FROM numbers('number' = '600000')")) {
            assertFails(1690, () -> rows(query.executeQuery()));
            assertFails(1146, () -> run(connection, "SELECT * FROM nowhere"));
            assertThat(run(connection, "SELECT 1")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void cancelStopsTheQueryAndKeepsTheConnection(Driver driver) throws Exception {
        try (Connection connection = driver.connect(server);
                Statement statement = connection.createStatement()) {
            CompletableFuture<Void> failed = CompletableFuture.runAsync(
                    () -> assertThatThrownBy(() -> statement.execute(ENDLESS)).isInstanceOf(SQLException.class));
            awaitEndless(server, 1);
            statement.cancel();
            failed.join();
            assertThat(run(connection, "SELECT 1")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void metadataCallsDescribeTheWarehouse(Driver driver) throws SQLException {
        String database = "meta" + driver;
        server.sql(
                "CREATE DATABASE " + database,
                "USE " + database,
                "CREATE TABLE t (k INT NOT NULL COMMENT 'the key', v DECIMAL(9,2), s VARCHAR(20))",
                "CREATE VIEW w AS SELECT k FROM t");
        for (boolean schema : List.of(true, false)) {
            try (Connection connection = driver.connect(server, "useInformationSchema=" + schema)) {
                DatabaseMetaData meta = connection.getMetaData();
                assertThat(meta.getDatabaseProductVersion()).startsWith("5.7.99");
                assertThat(rows(meta.getCatalogs())).contains(database);
                assertThat(pick(meta.getTables(database, null, "%", null), "TABLE_NAME", "TABLE_TYPE"))
                        .containsExactly("t TABLE", "w VIEW");
                assertThat(pick(
                                meta.getColumns(database, null, "t", "%"),
                                "COLUMN_NAME",
                                "DATA_TYPE",
                                "COLUMN_SIZE",
                                "IS_NULLABLE",
                                "REMARKS"))
                        .containsExactly("k 4 10 NO the key", "v 3 9 YES ", "s 12 20 YES ");
                assertThat(rows(meta.getPrimaryKeys(database, null, "t"))).isEmpty();
                assertThat(rows(meta.getImportedKeys(database, null, "t"))).isEmpty();
                assertThat(rows(meta.getIndexInfo(database, null, "t", false, true)))
                        .isEmpty();
                assertThat(rows(meta.getProcedures(database, null, "%"))).isEmpty();
                assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
                connection.setCatalog(database);
                assertThat(connection.isValid(10)).isTrue();
                assertThat(run(connection, "SELECT database(), count(*) FROM w"))
                        .containsExactly(database + "|0");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void onlyACommitKeepsATransactionsRows(Driver driver) throws SQLException {
        String table = "kept_" + driver;
        server.sql("CREATE TABLE " + table + " (k INT)");
        try (Connection connection = driver.connect(server)) {
            connection.setAutoCommit(false);
            for (int key = 1; key <= 3; key++) {
                run(connection, "BEGIN");
                run(connection, "INSERT INTO " + table + " VALUES (" + key + ")");
                if (key == 1) {
                    connection.rollback();
                } else if (key == 2) {
                    connection.commit();
                }
            }
        }
        assertThat(server.sql("SELECT k FROM " + table)).containsExactly(List.of(2L));
    }

    private static List<String> pick(ResultSet result, String... columns) throws SQLException {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            StringJoiner row = new StringJoiner(" ");
            for (String column : columns) {
                row.add(result.getString(column));
            }
            rows.add(row.toString());
        }
        return rows;
    }
}
