package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.scenario.Outcome;
import dev.tarn.scenario.Scenario;
import dev.tarn.scenario.ScenarioRunner;
import dev.tarn.scenario.SessionClient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a user other than root can log in to, read and learn. */
class AccessTest {
    private static final String LOOPBACK = "127.0.0.1";

    private Path data;
    private Warehouse warehouse;
    private Session root;
    private Session ann;

    @BeforeEach
    void open(@TempDir Path directory) {
        data = directory;
        warehouse = Warehouse.open(directory);
        root = warehouse.session();
        run(root, """
                CREATE DATABASE shop;
                CREATE DATABASE payroll;
                CREATE TABLE shop.orders (id INT, amount INT, card VARCHAR(20))
                PARTITION BY LIST(card) (PARTITION a VALUES IN ('amex'), PARTITION v VALUES IN ('visa'));
                CREATE TABLE shop.refunds (id INT);
                INSERT INTO shop.orders VALUES (1, 5, 'visa'), (2, 7, 'amex');
                CREATE USER ann IDENTIFIED BY 'right';
                """);
        ann = warehouse.login("ann", LOOPBACK, Credential.password("right"));
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void triesOnlyTheAccountWithTheClosestHost() {
        run(root, """
                CREATE USER ann@'10.%' IDENTIFIED BY 'wide';
                CREATE USER ann@'10.0.0._' IDENTIFIED BY 'narrow';
                CREATE USER ann@localhost IDENTIFIED BY PASSWORD '*6BB4837EB74329105EE4568DDA7DC67ED2CA2AD9';
                """);
        assertThat(identity("10.0.0.7", "narrow")).containsExactly("'ann'@'10.0.0._'", "'ann'@'10.0.0.7'");
        assertThat(identity("10.0.0.77", "wide")).startsWith("'ann'@'10.%'");
        assertThat(identity("192.0.2.1", "right")).startsWith("'ann'@'%'");
        assertThat(identity("[::1]", "123456")).containsExactly("'ann'@'localhost'", "'ann'@'0:0:0:0:0:0:0:1'");
        assertNoLogin("ann", "10.0.0.7", Credential.password("right"));
        assertNoLogin("ann", "192.0.2.1", Credential.password(""));
        assertNoLogin("Ann", "192.0.2.1", Credential.password("right"));
    }

    @Test
    void aUserWithoutAPasswordLogsInOnlyFromLoopback() {
        assertThat(warehouse.usersWithoutPassword()).containsExactly("'root'@'%'");
        warehouse
                .login("root", LOOPBACK, Credential.scramble(new byte[20], new byte[0]))
                .close();
        assertNoLogin("root", "192.0.2.1", Credential.password(""));
        assertNoLogin("root", LOOPBACK, Credential.password("anything"));
        root.execute("SET PASSWORD = PASSWORD('now set')");
        assertThat(warehouse.usersWithoutPassword()).isEmpty();
    }

    @Test
    void checksAScrambleAgainstItsSeed() throws NoSuchAlgorithmException {
        byte[] seed = "twenty bytes of seed".getBytes(StandardCharsets.UTF_8);
        MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
        byte[] answer = sha1.digest("right".getBytes(StandardCharsets.UTF_8));
        byte[] stored = sha1.digest(answer);
        sha1.update(seed);
        byte[] mask = sha1.digest(stored);
        IntStream.range(0, mask.length).forEach(i -> answer[i] ^= mask[i]);

        assertThat(warehouse
                        .login("ann", LOOPBACK, Credential.scramble(seed, answer))
                        .user())
                .isEqualTo("ann");
        assertNoLogin("ann", LOOPBACK, Credential.scramble(new byte[20], answer));
        assertNoLogin("ann", LOOPBACK, Credential.scramble(seed, new byte[0]));
        assertNoLogin("root", LOOPBACK, Credential.scramble(seed, answer));
    }

    @Test
    void aColumnCountsAsReadWhereverItIsNamed() {
        root.execute("GRANT SELECT_PRIV(id, amount) ON shop.orders TO ann");
        run(ann, """
                USE shop;
                SELECT count(*), sum(amount) FROM orders WHERE id > 0;
                --> 2\t12
                SELECT sum(amount) AS card FROM orders ORDER BY card;
                --> 12
                DESC orders;
                --~ amount
                SELECT column_name FROM information_schema.columns WHERE table_schema = 'shop' ORDER BY 1;
                --> amount
                --> id
                """);
        Stream.of(
                        "SELECT * FROM orders",
                        "SELECT id FROM (SELECT o.* FROM orders o) s",
                        "SELECT id FROM orders WHERE card = 'visa'",
                        "SELECT id FROM orders ORDER BY card",
                        "SELECT count(*) FROM orders GROUP BY card",
                        "SELECT id FROM orders GROUP BY ROLLUP(id) HAVING max(card) > ''",
                        "SELECT rank() OVER (ORDER BY card) FROM orders",
                        "SELECT a.id FROM orders a LEFT JOIN orders b ON b.card = 'visa'",
                        "SELECT b.card FROM orders a LEFT JOIN orders b USING (id)",
                        "SELECT a.id FROM orders a JOIN orders b USING (card)",
                        "SELECT c FROM orders o (a, b, c)",
                        "SELECT (SELECT card) FROM orders",
                        "SELECT (SELECT max(card) FROM orders) FROM (SELECT 1 AS card) outside",
                        "SELECT id FROM orders PARTITION (v)",
                        "EXPLAIN SELECT id FROM orders",
                        "SHOW CREATE TABLE orders",
                        "SHOW PARTITIONS FROM orders")
                .forEach(sql -> assertThat(refusal(ann, sql)).as(sql).startsWith("Access denied"));
    }

    @Test
    void aViewIsReadWithThePrivilegeOnTheView() {
        run(root, """
                CREATE VIEW shop.visa AS SELECT id, amount FROM shop.orders WHERE card = 'visa';
                GRANT SELECT_PRIV(amount) ON shop.visa TO ann;
                """);
        run(ann, """
                SELECT amount FROM shop.visa;
                --> 5
                SELECT id FROM shop.visa;
                --! Access denied
                SELECT amount FROM shop.orders;
                --! Access denied
                SELECT length(view_definition) FROM information_schema.views;
                --> 0
                """);
        root.execute("DROP TABLE shop.orders");
        assertThat(refusal(ann, "SELECT amount FROM shop.visa"))
                .contains("cannot be read")
                .doesNotContain("orders");
    }

    @Test
    void hiddenNamesAreRefusedLikeMissingOnes(@TempDir Path folder) {
        root.execute("CREATE CATALOG vault PROPERTIES ('type' = 'filesystem', 'path' = '" + folder + "')");
        root.execute("GRANT SELECT_PRIV(id) ON shop.orders TO ann");
        Map.of(
                        "refunds", List.of("SELECT 1 FROM shop.%s", "DESC shop.%s", "DROP TABLE IF EXISTS shop.%s"),
                        "payroll", List.of("USE %s", "SELECT 1 FROM %s.t", "SHOW TABLES FROM %s", "CREATE DATABASE %s"),
                        "vault",
                                List.of(
                                        "SELECT 1 FROM %s.t",
                                        "SELECT 1 FROM %s.a.b", "SHOW DATABASES FROM %s", "USE %s"),
                        "card", List.of("SELECT %s FROM shop.orders"))
                .forEach((hidden, statements) -> statements.forEach(sql -> {
                    String typo = hidden.substring(0, hidden.length() - 1) + "x";
                    String forTypo = refusal(ann, sql.formatted(typo));
                    assertThat(forTypo).doesNotContain(hidden);
                    assertThat(refusal(ann, sql.formatted(hidden))).isEqualTo(forTypo.replace(typo, hidden));
                }));
        run(ann, """
                SHOW DATABASES;
                --> information_schema
                --> mysql
                --> shop
                SHOW TABLES FROM shop;
                --> orders
                SELECT table_name FROM information_schema.tables WHERE table_type = 'BASE TABLE';
                --> orders
                SELECT user FROM mysql.user UNION ALL SELECT user FROM information_schema.processlist;
                --> ann
                --> ann
                """);
        assertThat(ann.execute("SHOW CATALOGS").toList())
                .extracting(row -> row.get(1))
                .containsExactly("internal");
    }

    @Test
    void nobodyGainsAPrivilegeByManagingAccounts() {
        run(root, """
                GRANT GRANT_PRIV ON *.*.* TO ann;
                CREATE USER boss IDENTIFIED BY 'boss' DEFAULT ROLE 'admin';
                CREATE ROLE payers;
                GRANT LOAD_PRIV ON payroll.* TO ROLE payers;
                """);
        Stream.of(
                        "GRANT SELECT_PRIV ON shop.* TO ann",
                        "GRANT ADMIN_PRIV ON *.*.* TO ann",
                        "GRANT 'admin' TO ann",
                        "GRANT 'payers' TO ann",
                        "CREATE USER helper DEFAULT ROLE 'payers'",
                        "CREATE USER boss@localhost",
                        "SET PASSWORD FOR boss = PASSWORD('mine')",
                        "DROP USER boss",
                        "DROP ROLE payers")
                .forEach(sql -> assertThat(refusal(ann, sql)).as(sql).startsWith("Access denied"));
        Session boss = warehouse.login("boss", LOOPBACK, Credential.password("boss"));
        Stream.of(
                        "ALTER USER root IDENTIFIED BY 'mine'",
                        "CREATE USER root@localhost",
                        "GRANT NODE_PRIV ON *.*.* TO boss")
                .forEach(sql -> assertThat(refusal(boss, sql)).as(sql).startsWith("Access denied"));
    }

    @Test
    void openSessionsFollowChangesMadeThroughAnotherWarehouse() {
        try (Warehouse other = Warehouse.open(data)) {
            Session admin = other.session();
            run(admin, """
                    CREATE ROLE readers;
                    GRANT SELECT_PRIV ON shop.* TO ROLE readers;
                    GRANT readers TO ann;
                    """);
            assertThat(ann.execute("SELECT * FROM shop.orders").toList()).hasSize(2);
            admin.execute("REVOKE SELECT_PRIV ON shop.* FROM ROLE readers");
            assertThat(refusal(ann, "SELECT * FROM shop.orders")).startsWith("Access denied");
            admin.execute("DROP USER ann");
            admin.execute("CREATE USER ann DEFAULT ROLE 'admin'");
            assertThat(refusal(ann, "SELECT 1")).contains("has been dropped");
        }
    }

    @Test
    void secretsAreNeitherQuotedNorStored() throws IOException {
        Stream.of(
                        "CREATE USER bob IDENTIFIED 'hunter2'",
                        "CREATE USER bob 'hunter2'",
                        "CREATE USER bob IDENTIFIED BY hunter2",
                        "CREATE USER bob IDENTIFIED BY 'it's hunter2'",
                        "CREATE USER bob IDENTIFIED BY PASSWORD 'hunter2'",
                        "CRATE USER bob IDENTIFIED BY 'hunter2'",
                        "SET PASSWORD = hunter2",
                        "SET PASSWORD = PASSWORD(hunter2)",
                        "SET PASSWORD FOR ann 'hunter2'",
                        "CREATE CATALOG c PROPERTIES ('s3.secret_key' 'hunter2')",
                        "SELECT * FROM s3('s3.secret_key' = 'it' 'hunter2')")
                .forEach(sql -> assertThat(refusal(root, sql)).as(sql).doesNotContainIgnoringCase("hunter2"));
        Result open = ann.execute("SELECT 's3.secret_key' = 'hunter2'");
        assertThat(root.execute("SHOW FULL PROCESSLIST").toList().toString())
                .contains("SELECT ***")
                .doesNotContain("hunter2");
        open.close();

        ann.execute("SET PASSWORD = PASSWORD('hunter2')");
        assertThat(identity(LOOPBACK, "hunter2")).startsWith("'ann'@'%'");
        try (Stream<Path> files = Files.list(data)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains("hunter2"))
                        .as("%s", file)
                        .isFalse();
            }
        }
    }

    @Test
    void unreadableDataCannotTakeAReadableName() {
        run(root, """
                CREATE TABLE shop.mine (id INT);
                CREATE TABLE shop.gone (id INT);
                DROP TABLE shop.gone;
                GRANT ALTER_PRIV, CREATE_PRIV ON *.* TO ann;
                GRANT SELECT_PRIV ON shop.mine TO ann;
                GRANT SELECT_PRIV ON payroll.* TO ann;
                GRANT SELECT_PRIV(amount) ON shop.orders TO ann;
                DROP DATABASE payroll;
                """);
        Stream.of(
                        "ALTER TABLE shop.mine REPLACE WITH TABLE refunds",
                        "ALTER TABLE shop.refunds REPLACE WITH TABLE mine",
                        "ALTER TABLE shop.refunds RENAME mine",
                        "ALTER TABLE shop.orders RENAME COLUMN card amount",
                        "RECOVER TABLE shop.gone AS mine",
                        "ALTER DATABASE shop RENAME payroll")
                .forEach(sql -> assertThat(refusal(ann, sql)).as(sql).contains("needs SELECT_PRIV"));
        ann.execute("ALTER TABLE shop.refunds RENAME returned");
        ann.execute("RECOVER TABLE shop.gone");
    }

    @Test
    void aFailedChangeQuotesAValueOnlyToThoseWhoMayReadIt() {
        run(root, """
                CREATE TABLE shop.codes (id INT, word VARCHAR(20), pin VARCHAR(20)) DUPLICATE KEY(id);
                INSERT INTO shop.codes VALUES (1, 'word987654', '987654');
                GRANT ALTER_PRIV ON shop.codes TO ann;
                """);
        for (String column : List.of("word INT", "word DATE", "pin TINYINT")) {
            String sql = "ALTER TABLE shop.codes MODIFY COLUMN " + column;
            assertThat(refusal(root, sql)).contains("987654");
            assertThat(refusal(ann, sql)).contains("does not fit").doesNotContain("987654");
        }
        ann.execute("ALTER TABLE shop.codes MODIFY COLUMN pin INT");
    }

    @Test
    void noPathReachesTheWarehousesOwnFiles() {
        root.execute("CREATE CATALOG above PROPERTIES ('type' = 'filesystem', 'path' = '" + data + "')");
        root.execute("GRANT SELECT_PRIV, CREATE_PRIV ON above.*.* TO ann");
        Stream.of(
                        "SELECT * FROM TABLE(above.warehouse(type => 'parquet'))",
                        "SELECT * FROM TABLE(above.`catalog.db-wal`(type => 'text', extractHeader => true))",
                        "CREATE TABLE above.warehouse.planted AS SELECT 1 AS one")
                .forEach(sql -> assertThat(refusal(ann, sql)).as(sql).contains("the warehouse's own files"));
        Stream.of(
                        "LOAD DATA INFILE '" + data + "/warehouse/../processes.lock' INTO TABLE shop.refunds",
                        "COPY INTO shop.refunds FROM '@above/' FILE_FORMAT 'csv'")
                .forEach(sql -> assertThat(refusal(root, sql)).as(sql).contains("the warehouse's own files"));
    }

    private List<Object> identity(String address, String password) {
        try (Session session = warehouse.login("ann", address, Credential.password(password))) {
            return session.execute("SELECT current_user(), user()").toList().get(0);
        }
    }

    private void assertNoLogin(String user, String address, Credential credential) {
        assertThatThrownBy(() -> warehouse.login(user, address, credential))
                .hasMessageStartingWith("Access denied for user '" + user + "'@'" + address + "'.");
    }

    private static String refusal(Session session, String sql) {
        Outcome outcome = new SessionClient(session).apply(sql);
        assertThat(outcome).as(sql).isInstanceOf(Outcome.Refusal.class);
        return ((Outcome.Refusal) outcome).message();
    }

    private static void run(Session session, String scenario) {
        new ScenarioRunner(new SessionClient(session)).assertPasses(Scenario.parse(session.user(), scenario));
    }
}
