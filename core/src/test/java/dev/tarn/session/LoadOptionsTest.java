package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LoadOptionsTest extends LoadFixture {
    @Test
    void anOptionThatWouldBeIgnoredIsRefused() {
        table("(k INT, v INT) PARTITION BY RANGE(k) (PARTITION live VALUES LESS THAN (9))");
        session.execute("ALTER TABLE t ADD TEMPORARY PARTITION draft VALUES LESS THAN (9)");
        assertThat(refused("1,1", "temporary_partitions: live")).contains("belongs in partitions");
        assertThat(refused("1,1", "partitions: draft")).contains("belongs in temporary_partitions");
        assertThat(refused("1,1", "jsonpaths: [\"$.v\", \"$.k\"]")).contains("It is for JSON");
        assertThat(refused("{\"k\": 1}", "format: json", "skip_lines: 1")).contains("It is for CSV");
        loaded("1,1", "temporary_partitions: draft");
        assertThat(rows()).isEmpty();
    }

    @Test
    void aColumnThatIsSetToAConstantHasNoField() {
        table("(k INT, v INT)");
        loaded("1", "columns: V = abs(-2) + 3");
        loaded("2,3", "columns: v = v * 2");
        assertThat(rows()).containsExactly("1|5", "2|6");
    }

    @Test
    void aZoneMovesAMomentButNotADay() {
        table("(moment DATETIME, day DATE)");
        loaded(
                "2025-03-01T01:00:00asia/tokyo,2025-03-01T01:00:00+09:00\n2025-03-01 23:00:00Etc/GMT+3,2025-03-01",
                "timezone: europe/london");
        assertThat(rows()).containsExactly("2025-02-28 16:00:00|2025-03-01", "2025-03-02 02:00:00|2025-03-01");
        assertThat(refused("2025-03-01,2025-03-01 01:00:00Mars/Base")).contains("column 'day'");
        assertThat(refused("", "timezone: Mars/Base")).contains("timezone cannot be 'Mars/Base'");
    }
}
