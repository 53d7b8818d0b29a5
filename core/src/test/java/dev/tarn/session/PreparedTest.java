package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreparedTest {
    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void open(@TempDir Path data) {
        warehouse = Warehouse.open(data);
        session = warehouse.session();
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void aValueActsAsItsLiteralWould() {
        Map<Object, String> literals = Map.of(
                300,
                "300",
                new BigDecimal("0.050"),
                "0.050",
                new BigDecimal("1E+3"),
                "1000",
                BigInteger.TWO.pow(64),
                "18446744073709551616",
                new BigDecimal("1E+60"),
                "1e60",
                "a'\\",
                "'a''\\\\'",
                LocalDateTime.of(2025, 3, 1, 0, 0, 0, 250_000_000),
                "TIMESTAMP '2025-03-01 00:00:00.25'");
        Prepared echo = session.prepare("SELECT ? AS v");
        literals.forEach((value, literal) -> {
            Result written = session.execute("SELECT " + literal + " AS v");
            List<List<Object>> expected = written.toList();
            Result bound = echo.execute(List.of(value));
            assertThat(bound.fields()).isEqualTo(written.fields());
            assertThat(bound.toList()).isEqualTo(expected);
        });
    }

    @Test
    void keepsItsDatabaseAndSeesNewRows() {
        session.execute("CREATE TABLE t (k INT)");
        Prepared insert = session.prepare("INSERT INTO t VALUES (?), (? + 1)");
        Prepared select = session.prepare("SELECT k FROM t ORDER BY k LIMIT ?, ?");
        assertThat(select.fields()).containsExactly(new Field("k", DataType.INT));
        session.execute("CREATE DATABASE other");
        session.use("other");
        assertThat(insert.execute(List.of(1, 4)).affectedRows()).isEqualTo(2);
        assertThat(select.execute(List.of(1, "9")).toList()).containsExactly(List.of(5L));
        assertThat(session.database()).isEqualTo("other");
    }

    @Test
    void aQueryMayNeedItsValuesToBeTyped() {
        Prepared query = session.prepare("SELECT date_trunc(DATE '2025-03-09', ?)");
        assertThat(query.execute(List.of("month")).toList()).containsExactly(List.of(LocalDate.of(2025, 3, 1)));
    }

    @Test
    void wrongValuesAreNamed() {
        Prepared query = session.prepare("SELECT ? LIMIT ?");
        assertThatThrownBy(() -> query.execute(List.of(1))).hasMessageContaining("2 parameters");
        assertThatThrownBy(() -> query.execute(List.of(1, -1)))
                .hasMessageContaining("count of rows (line 1, column 16)");
        assertThatThrownBy(() -> query.execute(List.of(List.of(), 1))).hasMessageContaining("Bind a value of a class");
        assertThatThrownBy(() -> query.execute(List.of(LocalDate.MAX, 1))).hasMessageContaining("0 to 9999");
    }
}
