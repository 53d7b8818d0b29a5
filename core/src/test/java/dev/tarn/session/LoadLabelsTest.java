package dev.tarn.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.LoadRecord.State;
import dev.tarn.session.statements.LoadReport;
import dev.tarn.storage.LocalStore;
import dev.tarn.upkeep.CleanUp;
import dev.tarn.upkeep.ErrorLogs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoadLabelsTest extends LoadFixture {
    private static final String TWO_PHASE = "two_phase_commit: true";

    @BeforeEach
    void create() {
        table("(k INT, v INT) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1");
    }

    private static InputStream oneRow() {
        return new ByteArrayInputStream("1,1".getBytes(UTF_8));
    }

    @Test
    void ofManySendersOfOneLabelOneLoads() {
        List<CompletableFuture<LoadReport>> senders = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> {
                            try (Session own = warehouse.session()) {
                                return load(own, check -> oneRow(), "label: race");
                            }
                        },
                        work -> new Thread(work).start()))
                .toList();
        assertThat(senders.stream()
                        .map(CompletableFuture::join)
                        .filter(report -> report.rivalState().isEmpty()))
                .hasSize(1);
        assertThat(rows()).containsExactly("1|1");
        assertThatThrownBy(() -> session.execute("INSERT INTO t WITH LABEL race VALUES (2, 2)"))
                .hasMessageMatching(
                        "Label \\[race] has already been used, relate to txn \\[\\d+], status \\[VISIBLE]\\.");
    }

    @Test
    void aFewRowsMakeNoFile() throws IOException {
        long files = parquetFiles();
        loaded("2,2\n1,\\N\n");
        assertThat(parquetFiles()).isLessThanOrEqualTo(files);
        assertThat(rows()).containsExactly("1|null", "2|2");
    }

    @Test
    void aFailedLoadFreesItsLabel() {
        refused("x,1", "label: again");
        assertThat(new Loads(session).state("default", "again")).contains(State.ABORTED);
        loaded("1,1", "label: again");
        assertThat(new Loads(session).state("default", "again")).contains(State.VISIBLE);
        assertThat(refused("1,1", "label: a b")).contains("Invalid label");
    }

    @Test
    void aRunningLoadCanBeAbortedAndThenCannotCommit() {
        LoadReport report = load(
                session,
                check -> {
                    try (Session other = warehouse.session()) {
                        assertThat(load(other, again -> oneRow(), "label: zombie")
                                        .rivalState())
                                .contains(State.PREPARE);
                        new Loads(other).decide("default", OptionalLong.empty(), "zombie", false);
                        assertThat(load(other, again -> oneRow(), "label: zombie")
                                        .failure())
                                .isEmpty();
                    }
                    return oneRow();
                },
                "label: zombie");
        assertThat(report.failure().orElseThrow()).hasMessageContaining("already aborted");
        assertThat(rows()).containsExactly("1|1");
    }

    @Test
    void aTableThatIsEmptiedWhileTheBodyArrivesStillTakesIt() {
        LoadReport report = load(session, check -> {
            try (Session other = warehouse.session()) {
                other.execute("TRUNCATE TABLE t");
            }
            return oneRow();
        });
        assertThat(report.failure()).isEmpty();
        assertThat(rows()).containsExactly("1|1");
    }

    @Test
    void noChangeOfTheTableStrandsAPreparedLoad() {
        String widenKey = "ALTER TABLE t MODIFY COLUMN k BIGINT KEY";
        table("(k INT, j INT, v INT) DUPLICATE KEY(k, j) DISTRIBUTED BY HASH(j) BUCKETS 1");
        loaded("1,1,1", "label: few", TWO_PHASE);
        loaded("2,2,2\n".repeat(200), "label: many", TWO_PHASE);
        assertThatThrownBy(() -> session.execute(widenKey)).hasMessageContaining("Commit or abort it first");
        session.execute("ALTER TABLE t ADD COLUMN added INT DEFAULT '7'");
        session.execute("CREATE MATERIALIZED VIEW sums AS SELECT j AS g, sum(v) AS s FROM t GROUP BY j");
        for (String label : List.of("few", "many")) {
            new Loads(session).decide("default", OptionalLong.empty(), label, true);
        }
        session.execute(widenKey);
        assertThat(rows()).hasSize(201).startsWith("1|1|1|7", "2|2|2|7");
        assertThat(session.execute("SELECT sum(v) FROM t GROUP BY j ORDER BY j").toList())
                .hasToString("[[1], [400]]");
    }

    @Test
    void undecidedLoadsLabelsAndLogsExpire() throws IOException {
        loaded("1,1", "label: old");
        loaded("2,2\n".repeat(200), "label: undecided", TWO_PHASE);
        String log = load("x,1").errorLog();
        long files = parquetFiles();
        try (Catalog later =
                Catalog.open(data, Clock.offset(Clock.systemUTC(), Duration.ofHours(2)), LocalStore::new)) {
            new CleanUp(later).tidy();
        }
        assertThat(parquetFiles()).isLessThan(files);
        assertThatThrownBy(() -> new Loads(session).decide("default", OptionalLong.empty(), "undecided", true))
                .hasMessageContaining("is already aborted, not pre-committed.");
        assertThat(refused("1,1", "label: old")).contains("already been used");

        Clock muchLater = Clock.offset(Clock.systemUTC(), Duration.ofHours(50));
        try (Catalog later = Catalog.open(data, muchLater, LocalStore::new)) {
            later.labels().expire();
        }
        loaded("3,3", "label: old");
        assertThat(rows()).containsExactly("1|1", "3|3");
        assertThat(new Loads(session).errorLog(log)).isPresent();
        assertThat(new ErrorLogs(data, muchLater).read(log, owner -> {})).isEmpty();
    }

    @Test
    void aLabelIsKeptAsLongAsTheVariableSaidWhenItsLoadEnded() {
        loaded("1,1", "label: long");
        session.execute("SET GLOBAL label_keep_max_second = 60");
        loaded("2,2", "label: short");
        try (Catalog later =
                Catalog.open(data, Clock.offset(Clock.systemUTC(), Duration.ofMinutes(2)), LocalStore::new)) {
            later.labels().expire();
        }
        loaded("3,3", "label: short");
        assertThat(refused("1,1", "label: long")).contains("already been used");
    }

    private long parquetFiles() throws IOException {
        try (Stream<Path> files = Files.walk(data.resolve("warehouse"))) {
            return files.filter(file -> file.toString().endsWith(".parquet")).count();
        }
    }
}
