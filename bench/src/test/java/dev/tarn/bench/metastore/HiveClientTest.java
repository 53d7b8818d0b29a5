package dev.tarn.bench.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.bench.Peer;
import dev.tarn.bench.Postgres;
import dev.tarn.bench.RealMetastore;
import dev.tarn.metastore.MetastoreServer;
import dev.tarn.metastore.MetastoreSettings;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hive's own tests of its client, run against Tarn's port. */
@Tag("full")
class HiveClientTest {
    private static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    private static final String RUNNER = "MetaStoreFactoryForTests";
    /** The last one leaves a database behind that others would create. */
    private static final List<String> CLASSES = Stream.of(
                    "Databases",
                    "Functions",
                    "GetTableMeta",
                    "TablesList",
                    "TablesGetExists",
                    "TablesCreateDropAlterTruncate",
                    "AddPartitions",
                    "AppendPartitions",
                    "DropPartitions",
                    "GetPartitions",
                    "ListPartitions",
                    "AlterPartitions")
            .map(name -> "Test" + name)
            .toList();

    private static final int ALL = 636;
    private static final int PASSED_BY_HIVE = 620;

    @TempDir
    Path home;

    @Test
    void passesAsManyAsHivesOwnServer() throws Exception {
        List<String> lines;
        // Hive's tests put other catalogs in the temporary directory, and expect their folders to be managed too.
        Path root = Files.createDirectories(home.toRealPath().resolve("hive"));
        try (Postgres postgres = new Postgres(PROJECT);
                Warehouse warehouse = Warehouse.open(
                        home.resolve("data"), Settings.defaults().withCatalog(postgres.createDatabase("tarn")))) {
            warehouse.hive().locations().setRoot(root);
            MetastoreSettings settings =
                    new MetastoreSettings("root", List.of(), 1_000, 1 << 24, 100, Duration.ofSeconds(1));
            try (MetastoreServer server = MetastoreServer.start(
                    warehouse, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), settings)) {
                lines = runTests(server.port(), root);
            }
        }
        List<String> failures =
                lines.stream().filter(line -> line.startsWith("FAILED ")).toList();
        long failed = failures.stream()
                .map(line -> line.substring(0, line.indexOf(' ', "FAILED ".length())))
                .distinct()
                .count();
        long ran = lines.stream().filter(line -> line.startsWith("RAN ")).count();
        failures.forEach(System.out::println);
        System.out.println("Tarn passes " + (ran - failed) + " of " + ran + " of Hive's client tests");

        assertThat(ran).isEqualTo(ALL);
        assertThat(ran - failed).isGreaterThanOrEqualTo(PASSED_BY_HIVE);
    }

    private List<String> runTests(int port, Path root) throws IOException, InterruptedException {
        Peer hive = RealMetastore.peer(PROJECT);
        Path classes = home.resolve("classes");
        String source =
                PROJECT.resolve("bench/src/peers/hive/" + RUNNER + ".java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-nowarn",
                                "-cp",
                                hive.classPath(),
                                "-d",
                                classes.toString(),
                                source))
                .isZero();
        List<String> command = new ArrayList<>(List.of(
                Peer.java(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Duser.home=" + home,
                "-Djava.io.tmpdir=" + root,
                "-Dtest.tmp.dir=" + root,
                "-Dmetastore.thrift.uris=thrift://127.0.0.1:" + port,
                "-Dmetastore.warehouse.dir=file:" + root,
                "-Dmetastore.warehouse.external.dir=file:" + root,
                "-cp",
                hive.classPath(classes),
                "org.apache.hadoop.hive.metastore.client." + RUNNER));
        command.addAll(CLASSES);
        Path log = Files.createDirectories(PROJECT.resolve("bench/target")).resolve("hive-client-tests.log");
        Process tests = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            return tests.inputReader(StandardCharsets.UTF_8).lines().toList();
        } finally {
            tests.destroyForcibly().waitFor();
        }
    }
}
