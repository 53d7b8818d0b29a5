package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
    @TempDir
    Path folder;

    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(folder);
        session = warehouse.session();
        session.execute("CREATE TABLE t (k INT NOT NULL, amount DECIMAL(9,2))");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void rowsHaveNamesTypesAndJavaValuesAndSurviveAReopen() {
        assertThat(session.execute("INSERT INTO t VALUES (1, 19.9), (2, NULL)").affectedRows())
                .isEqualTo(2);
        warehouse.close();
        warehouse = Warehouse.open(folder);
        Result result = warehouse.session().execute("SELECT t.K, amount AS paid, k + 1 FROM t ORDER BY k");
        assertThat(result.fields())
                .containsExactly(
                        new Field("K", DataType.INT, false),
                        new Field("paid", DataType.decimal(9, 2)),
                        new Field("k + 1", DataType.BIGINT, false));
        assertThat(result.toList())
                .containsExactly(List.of(1L, new BigDecimal("19.90"), 2L), Arrays.asList(2L, null, 3L));
    }

    @Test
    void anErrorNamesItsCausePlaceAndFix() {
        assertThatThrownBy(() -> session.execute("SELECT k,\n       amout FROM t"))
                .hasMessage("Unknown column 'amout' (line 2, column 8). Did you mean 'amount'?");
    }

    @Test
    void aRunningQueryKeepsItsRowsWhileTheTableIsDropped() {
        for (int i = 0; i < 4; i++) {
            session.execute("INSERT INTO t SELECT number, 1 FROM numbers('number' = '500000')");
        }
        Result reading = session.execute("SELECT k, amount FROM t");
        warehouse.session().execute("DROP TABLE t");
        long rows = 0;
        while (reading.next()) {
            rows++;
        }
        assertThat(rows).isEqualTo(2_000_000);
    }

    @Test
    void aResultThatWasCutShortSaysSo() {
        Result first = session.execute("SELECT number FROM numbers('number' = '10')");
        session.execute("SELECT 1");
        assertThatThrownBy(first::next).hasMessageContaining("another statement");
    }

    @Test
    void aGlobalVariableHoldsForLaterSessionsOnly() {
        Session earlier = warehouse.session();
        session.execute("SET GLOBAL enable_insert_strict = OFF");
        assertThat(earlier.execute("SELECT @@enable_insert_strict").toList()).containsExactly(List.of(true));
        assertThat(warehouse.session().execute("SELECT @@enable_insert_strict").toList())
                .containsExactly(List.of(false));
    }

    @Test
    void deepNestingIsAnsweredOrRefused() {
        assertThat(session.execute("SELECT " + nested("greatest(1, ", "2", 60)).toList())
                .containsExactly(List.of(2L));
        assertThat(session.execute(nested("SELECT * FROM (", "SELECT 3", 60)).toList())
                .containsExactly(List.of(3L));
        assertThatThrownBy(() -> session.execute("SELECT " + nested("abs(", "1", 5000)))
                .isInstanceOfSatisfying(
                        TarnException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }

    private static String nested(String opening, String core, int depth) {
        return opening.repeat(depth) + core + ")".repeat(depth);
    }
}
