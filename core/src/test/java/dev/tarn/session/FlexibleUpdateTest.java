package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.statements.LoadReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads in which each JSON object fills its own choice of columns. Single quotes here stand for double ones. */
class FlexibleUpdateTest extends LoadFixture {
    private static final String[] FLEXIBLE = {"format: json", "unique_key_update_mode: UPDATE_FLEXIBLE_COLUMNS"};
    private static final String ALLOWED = " UNIQUE KEY(k) PROPERTIES ('enable_unique_key_skip_bitmap_column' = 'true'";

    @Test
    void eachRowChangesOnlyWhatItNames() {
        table("(k INT, a INT, b INT NOT NULL DEFAULT '7', c STRING)" + ALLOWED + ")");
        session.execute("INSERT INTO t VALUES (1, 1, 1, 'x'), (2, 2, 2, 'y')");

        assertThat(update(
                        "{'k': 1, 'a': 10}",
                        "{'k': 2, 'c': null}",
                        "{'k': 3, 'c': 'z'}",
                        "{'K': 1, 'b': 11, 'other': 0}"))
                .isEqualTo("4 4 0 0");

        assertThat(rows()).containsExactly("1|10|11|x", "2|2|2|null", "3|null|7|z");
        assertThat(session.execute("SELECT bitmap_to_string(__DORIS_SKIP_BITMAP_COL__) FROM t ORDER BY k")
                        .toList())
                .containsExactly(List.of("3,4"), List.of("1,2,4"), List.of("1,2,4"));
    }

    @Test
    void aKeyThatIsDeletedAndWrittenAgainStartsAfresh() {
        table("(k INT, a INT, b INT DEFAULT '7')" + ALLOWED + ")");
        session.execute("INSERT INTO t VALUES (1, 1, 1), (2, 2, 2)");

        update(
                "{'k': 1, 'b': 5}",
                "{'k': 1, '__DORIS_DELETE_SIGN__': 1}",
                "{'k': 1, 'a': 10}",
                "{'k': 2, 'a': 20}",
                "{'k': 2, '__DORIS_DELETE_SIGN__': 1}");

        assertThat(rows()).containsExactly("1|10|7");
    }

    /** A few rows stay in the catalog, and many make a file. */
    @ParameterizedTest
    @ValueSource(ints = {25, 150})
    void oneLoadDoesWhatItsRowsWouldDoInTurn(int count) {
        table("(k INT, s INT, a INT, b INT)" + ALLOWED + ", 'function_column.sequence_col' = 's')");
        session.execute("INSERT INTO t SELECT number, 5, -1, -1 FROM numbers('number' = '5')");
        Map<Integer, int[]> expected = new TreeMap<>();
        IntStream.range(0, 5).forEach(key -> expected.put(key, new int[] {key, 5, -1, -1}));
        Random random = new Random(count);
        List<String> objects = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int[] row = Objects.requireNonNull(expected.get(random.nextInt(5)));
            int sequence = random.nextBoolean() ? random.nextInt(12) : -1;
            int column = 2 + random.nextInt(2);
            objects.add("{'k': %d, '%s': %d%s}"
                    .formatted(row[0], column == 2 ? "a" : "b", i, sequence < 0 ? "" : ", 's': " + sequence));
            if (sequence < 0 || sequence >= row[1]) {
                row[1] = Math.max(row[1], sequence);
                row[column] = i;
            }
        }

        update(objects.toArray(String[]::new));

        assertThat(rows())
                .isEqualTo(expected.values().stream()
                        .map(row -> "%d|%d|%d|%d".formatted(row[0], row[1], row[2], row[3]))
                        .toList());
    }

    @Test
    void aPreparedUpdateMeetsTheColumnsAndRowsOfItsCommit() {
        table("(k INT, a INT, b INT) UNIQUE KEY(k)");
        assertThat(refused(json("{'k': 1}"), FLEXIBLE)).contains("ENABLE FEATURE");
        session.execute("ALTER TABLE t ENABLE FEATURE 'UPDATE_FLEXIBLE_COLUMNS'");
        LoadReport prepared = load(json("{'k': 1, 'b': 20}"), with("two_phase_commit: true"));
        session.execute("ALTER TABLE t ADD COLUMN c INT AFTER k");
        session.execute("INSERT INTO t VALUES (1, 3, 1, 2)");

        new Loads(session).decide("default", OptionalLong.empty(), prepared.label(), true);

        assertThat(rows()).containsExactly("1|3|1|20");
    }

    @Test
    void whatCannotBeAppliedIsRefused() {
        table("(k INT, a INT NOT NULL, b INT)" + ALLOWED + ")");
        session.execute("INSERT INTO t VALUES (1, 1, 1)");

        assertThat(refused(json("{'a': 1}"), FLEXIBLE)).contains("lacks the key column 'k'");
        assertThat(refused(json("{'k': 1, 'a': null}"), FLEXIBLE)).contains("'a' is NOT NULL");
        assertThat(refused(json("{'k': 1, 'b': 'many'}"), FLEXIBLE)).contains("'many'");
        assertThat(refused(json("{'k': 2, 'b': 1}"), FLEXIBLE)).contains("(2) of a partial update is new");
        assertThat(refused(json("{'k': 2, 'a': 1}"), with("partial_update_new_key_behavior: ERROR")))
                .contains("is not in");
        assertThat(refused(json("{'k': 1}"), with("columns: k"))).contains("columns cannot be 'k'");
        assertThat(refused("1,2,3", FLEXIBLE[1])).contains("needs the format json");
        assertThat(rows()).containsExactly("1|1|1");
    }

    @Test
    void aFixedUpdateMustStateAHiddenSequence() {
        table("(k INT, a INT, b INT) UNIQUE KEY(k) PROPERTIES ('function_column.sequence_type' = 'int')");

        assertThat(refused("1,2", "columns: k,a", "partial_columns: true"))
                .contains("need to specify the sequence column");
    }

    @Test
    void aLoadComputesGeneratedColumnsWhateverItGivesThem() {
        table("(k INT, twice INT AS (k * 2), a INT) UNIQUE KEY(k)");

        loaded("1,99,5");
        loaded("2,6", "columns: k,a");

        assertThat(rows()).containsExactly("1|2|5", "2|4|6");
    }

    private String update(String... objects) {
        return loaded(json(String.join("\n", objects)), FLEXIBLE);
    }

    private static String[] with(String header) {
        return new String[] {FLEXIBLE[0], FLEXIBLE[1], header};
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
