package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.cli.ChildServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server runs out of disk or memory under load. It says so, loses nothing, and goes on once there is room. */
class ShortageTest {
    private static final String OUT_OF_DISK = ".*(No space left on device|disk is full).*";

    @TempDir
    Path folder;

    private final MixedLoad load = new MixedLoad();
    private Path catalog;
    private List<Path> all;
    private SmallDisks disks;
    private ChildServer server;

    @BeforeEach
    void start() throws Exception {
        catalog = folder.toRealPath().resolve("data");
        all = List.of(catalog, catalog.resolve("warehouse"), catalog.resolve("spill"));
        disks = new SmallDisks(all);
        server = serve();
        MixedLoad.createTables(server, 3600);
    }

    @AfterEach
    void stop() throws Exception {
        load.close();
        server.close();
        disks.close();
    }

    /** The catalog comes first: later it has free pages, and goes on for long without room. */
    @Test
    void theDisksOfTheCatalogTheDataAndTheSpillFillUpInTurn() throws Exception {
        load.start(Duration.ZERO, server);
        for (Path disk : all) {
            load.awaitWrites(10);
            load.awaitRefusals(5, () -> disks.fill(disk));
            disks.free(disk);
        }
        load.awaitWrites(20);
        load.verify(server);
        assertThat(load.tally().refusals()).isNotEmpty().allMatch(message -> message.matches(OUT_OF_DISK));
    }

    @Test
    @Tag("full")
    void aServerThatIsKilledOnFullDisksStartsAgain() throws Exception {
        load.start(Duration.ZERO, server);
        load.awaitWrites(20);
        for (Path disk : all) {
            disks.fill(disk);
        }
        load.awaitRefusals(10);
        server.close();
        load.stop();
        server = serve();
        load.start(Duration.ZERO, server);
        load.awaitWrites(0);
        for (Path disk : all) {
            disks.free(disk);
        }
        load.awaitWrites(20);
        load.verify(server);
        assertThat(load.tally().refusals()).allMatch(message -> message.matches(OUT_OF_DISK));
    }

    @Test
    void aQueryThatOutgrowsMemoryOrTheSpillDiskFailsAlone() throws Exception {
        String wide =
                "(SELECT number AS n, concat(number, repeat('x', 2000)) AS x FROM numbers('number' = '400000')) t";
        load.start(Duration.ofMillis(50), server);
        assertThatThrownBy(() -> server.run("SELECT length(group_concat(x)) FROM " + wide))
                .hasMessageContaining("more memory than the limit allows");
        assertThatThrownBy(() -> server.run("SELECT count(DISTINCT x) FROM " + wide))
                .hasMessageContaining("the disk that spilled work may take");
        load.awaitWrites(5);
        load.verify(server);
        assertThat(load.tally().refusals()).allMatch(message -> message.contains("memory"));
    }

    private ChildServer serve() throws Exception {
        return new ChildServer(disks.enter(), catalog, folder.resolve("log"), Map.of("TARN_MEMORY_LIMIT", "512MB"));
    }
}
