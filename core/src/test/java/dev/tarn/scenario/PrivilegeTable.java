package dev.tarn.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Replays {@code privileges.txt} through any door. Each statement must be refused while one of its privileges is
 * missing, and must get past the check with them all.
 */
public final class PrivilegeTable {
    public static final String USER = "guest";
    public static final String PASSWORD = "open sesame";

    private static final List<String> OBJECTS = List.of(
            "DROP DATABASE IF EXISTS shop FORCE",
            "CREATE DATABASE shop",
            "CREATE TABLE shop.orders (id INT NOT NULL, card VARCHAR(20)) DUPLICATE KEY(id) PARTITION BY RANGE(id)"
                    + " (PARTITION low VALUES LESS THAN (10)) DISTRIBUTED BY HASH(id) BUCKETS 1",
            "CREATE TABLE shop.stock (id INT, n INT) UNIQUE KEY(id)",
            "ALTER TABLE shop.orders ADD TEMPORARY PARTITION draft VALUES LESS THAN (10)",
            "CREATE TABLE shop.gone (id INT)",
            "DROP TABLE shop.gone",
            "CREATE TABLE shop.visits (id INT, day INT) ENGINE = hive PARTITION BY LIST (day) ()",
            "CREATE EXTERNAL TABLE shop.linked ENGINE = hive PROPERTIES ('table' = 'visits')",
            "CREATE VIEW shop.recent AS SELECT id FROM shop.orders",
            "CREATE TABLE IF NOT EXISTS files.exported AS SELECT 1 AS id, 'x' AS card",
            "CREATE TABLE IF NOT EXISTS files.versioned STORE AS (type => 'iceberg') AS SELECT 1 AS id",
            "CREATE CATALOG IF NOT EXISTS lake PROPERTIES ('type' = 'filesystem', 'path' = '${TMP}')",
            "CREATE USER IF NOT EXISTS other IDENTIFIED BY 'another'",
            "CREATE ROLE IF NOT EXISTS clerks");

    /** Each need is what follows GRANT, up to TO. */
    public record Row(List<String> needs, String sql) {}

    private final Function<String, Outcome> root;
    private final Path scratch;

    /** Makes {@link #USER}, who can then log in. The folder must be empty. */
    public PrivilegeTable(Function<String, Outcome> root, Path scratch) {
        this.root = root;
        this.scratch = scratch;
        asRoot("CREATE USER " + USER + " IDENTIFIED BY '" + PASSWORD + "'");
    }

    /** @param rootConnection the number of a session of root's, for KILL */
    public List<Row> rows(long rootConnection) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (String line : Resources.readLines(
                Resources.getResource(PrivilegeTable.class, "privileges.txt"), StandardCharsets.UTF_8)) {
            if (!line.isEmpty() && !line.startsWith("#")) {
                List<String> halves = Splitter.on(" | ").limit(2).splitToList(line);
                rows.add(new Row(
                        halves.get(0).equals("anyone")
                                ? List.of()
                                : Splitter.on(" + ").splitToList(halves.get(0)),
                        filled(halves.get(1)).replace("${ROOT_CONNECTION}", Long.toString(rootConnection))));
            }
        }
        return rows;
    }

    /** @param user runs a statement as {@link #USER} */
    public void assertHolds(Function<String, Outcome> user) throws IOException {
        OBJECTS.forEach(this::asRoot);
        for (Row row :
                rows(Long.parseLong(asRoot("SELECT connection_id()").get(0).get(0)))) {
            row.needs().forEach(this::grant);
            for (String need : row.needs()) {
                revoke(need);
                assertThat(user.apply(row.sql()))
                        .as("%s without %s", row.sql(), need)
                        .matches(PrivilegeTable::isDenied);
                grant(need);
            }
            assertThat(user.apply(row.sql()))
                    .as("%s with %s", row.sql(), row.needs())
                    .matches(outcome -> !isDenied(outcome) && !(outcome instanceof Outcome.Fault));
            row.needs().forEach(this::revoke);
            if (!row.sql().matches("(SELECT|EXPLAIN|SHOW|DESC|USE|SET|GRANT|REVOKE) .*")) {
                OBJECTS.forEach(this::asRoot);
            }
        }
    }

    private static boolean isDenied(Outcome outcome) {
        return outcome instanceof Outcome.Refusal refusal && refusal.message().contains("Access denied");
    }

    private void grant(String need) {
        asRoot("GRANT " + need + " TO " + USER);
    }

    private void revoke(String need) {
        asRoot("REVOKE " + need + " FROM " + USER);
    }

    private List<List<String>> asRoot(String sql) {
        Outcome outcome = root.apply(filled(sql));
        assertThat(outcome).as(sql).isInstanceOf(Outcome.Answer.class);
        return ((Outcome.Answer) outcome).rows();
    }

    private String filled(String sql) {
        return sql.replace("${TMP}", scratch.toString());
    }
}
