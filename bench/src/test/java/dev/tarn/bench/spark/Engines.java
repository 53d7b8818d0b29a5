package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.console.Console;
import dev.tarn.http.HttpServer;
import dev.tarn.http.HttpSettings;
import dev.tarn.metastore.MetastoreServer;
import dev.tarn.metastore.MetastoreSettings;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * A warehouse with its ports, and a Spark that uses it. All tests share one pair, since Spark is slow to start, and keep
 * apart by the names of their databases.
 */
final class Engines implements AutoCloseable {
    /** Spark's Iceberg catalogs: through the REST catalog, and through the metastore. */
    static final List<String> ROUTES = List.of("rest", "thrift");

    private static final int DIFFERENCES_SHOWN = 2;

    /** Gives tests the shared pair, as a parameter. */
    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Engines.class;
        }

        @Override
        public Engines resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(Engines.class, key -> start(), Engines.class);
        }

        private static Engines start() {
            try {
                return new Engines(Files.createTempDirectory("tarn-spark").toRealPath());
            } catch (IOException | InterruptedException failure) {
                throw new IllegalStateException(failure);
            }
        }
    }

    private final Path directory;
    private final Warehouse warehouse;
    private final Session session;
    private final Console console;
    private final HttpServer http;
    private final MetastoreServer metastore;
    private final Spark spark;

    private Engines(Path directory) throws IOException, InterruptedException {
        this.directory = directory;
        warehouse = Warehouse.open(directory.resolve("data"));
        session = warehouse.session();
        tarn("SET time_zone = 'UTC'");
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        console = new Console(warehouse);
        http = HttpServer.start(warehouse, anyPort, new HttpSettings(16, Duration.ZERO, null, false), () -> 0, console);
        metastore = MetastoreServer.start(
                warehouse, anyPort, new MetastoreSettings("root", List.of(), 16, 1 << 26, -1, Duration.ZERO));
        spark = new Spark(Files.createDirectory(directory.resolve("spark")), settings());
    }

    private Map<String, String> settings() {
        String rest = "http://127.0.0.1:" + http.port() + "/iceberg";
        String thrift = "thrift://127.0.0.1:" + metastore.port();
        Map<String, String> settings = new HashMap<>(Map.of(
                "spark.sql.catalogImplementation",
                "hive",
                "spark.sql.warehouse.dir",
                warehouse.hive().locations().root().toString(),
                "spark.hadoop.hive.metastore.uris",
                thrift,
                "spark.hadoop.hive.exec.dynamic.partition.mode",
                "nonstrict",
                "spark.hadoop.hive.exec.scratchdir",
                directory.resolve("scratch").toString()));
        addCatalog(settings, "thrift", Map.of("type", "hive", "uri", thrift));
        addCatalog(
                settings,
                "rest",
                Map.of(
                        "type",
                        "rest",
                        "uri",
                        rest,
                        "oauth2-server-uri",
                        rest + "/v1/oauth/tokens",
                        "credential",
                        "root:"));
        return settings;
    }

    private static void addCatalog(Map<String, String> settings, String name, Map<String, String> own) {
        String prefix = "spark.sql.catalog." + name;
        settings.put(prefix, "org.apache.iceberg.spark.SparkCatalog");
        settings.put(prefix + ".cache-enabled", "false");
        own.forEach((key, value) -> settings.put(prefix + "." + key, value));
    }

    /** A folder that belongs to neither engine. */
    Path folder(String name) {
        return directory.resolve(name);
    }

    /** Runs the statements, and gives the last one's rows. */
    List<List<Object>> tarn(String... statements) {
        List<List<Object>> rows = List.of();
        for (String statement : statements) {
            try (Result result = session.execute(statement)) {
                rows = result.toList();
            }
        }
        return rows;
    }

    List<List<Object>> spark(String... statements) {
        List<List<Object>> rows = List.of();
        for (String statement : statements) {
            rows = spark.sql(statement);
        }
        return rows;
    }

    /** Both queries give the same rows, in any order, and as many as stated. */
    void assertSameRows(String inTarn, String inSpark, int count) {
        List<List<Object>> expected = tarn(inTarn);
        assertThat(expected.size()).as("the rows of %s", inTarn).isEqualTo(count);
        assertSparkGives(inSpark, expected);
    }

    void assertSparkGives(String query, List<List<Object>> expected) {
        Multiset<List<Object>> wanted = HashMultiset.create(expected);
        Multiset<List<Object>> found = HashMultiset.create(spark(query));
        assertThat(firstOf(Multisets.difference(found, wanted)))
                .as("the rows in which %s differs", query)
                .isEqualTo(firstOf(Multisets.difference(wanted, found)));
    }

    private static List<List<Object>> firstOf(Multiset<List<Object>> rows) {
        return rows.stream()
                .sorted(Comparator.comparing(Object::toString))
                .limit(DIFFERENCES_SHOWN)
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (warehouse;
                console;
                http;
                metastore) {
            spark.close();
        }
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
