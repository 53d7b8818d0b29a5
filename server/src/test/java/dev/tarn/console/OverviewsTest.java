package dev.tarn.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterators;
import dev.tarn.session.Loads;
import dev.tarn.session.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverviewsTest extends WithConsole {
    @Test
    void aStreamLoadIsListedWithItsCounts() {
        server.sql("CREATE TABLE shop.streamed (n INT)");
        try (Session session = server.warehouse().sessionAs("ann")) {
            new Loads(session)
                    .load(
                            "shop",
                            "streamed",
                            Map.of("label", "monday", "max_filter_ratio", "1"),
                            check -> new ByteArrayInputStream("1\nx\n3\n".getBytes(UTF_8)));
        }

        assertThat(ann.list("of", "load_history").get(0))
                .contains("finished")
                .endsWith("shop.streamed", "monday", "2", "1");
    }

    @Test
    void aDamagedFileShowsInItsBucketAndAmongUpkeepsErrors(@TempDir Path disk) throws IOException {
        server.sql(
                "ALTER SYSTEM ADD BACKEND '" + disk + "' PROPERTIES ('tag.location' = 'far')",
                "CREATE TABLE far (n INT) DISTRIBUTED BY HASH(n) BUCKETS 1"
                        + " PROPERTIES ('replication_allocation' = 'tag.location.far: 1')",
                "INSERT INTO far SELECT number FROM " + numbers(50_000));
        assertThat(root.list("of", "buckets", "name", "default", "name", "far"))
                .singleElement()
                .satisfies(bucket ->
                        assertThat(bucket).startsWith("far", "0", "50000").endsWith("OK"));

        try (Stream<Path> files = Files.walk(disk)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".parquet")).toList()) {
                Files.write(file, new byte[(int) Files.size(file)]);
            }
        }
        root.post("run", "sql", "ADMIN REPAIR TABLE far");

        assertThat(root.list("of", "buckets", "name", "default", "name", "far").get(0))
                .endsWith("VERSION_ERROR");
        assertThat(root.list("of", "upkeep_errors").toString()).contains("Replicas and scrub", "The data file");
    }

    @Test
    void aUserCannotCancelAnothersQuery() {
        Tab tab = Tab.logIn(server.httpPort(), "root", "");
        try (Stream<JsonNode> job = tab.events("run", "sql", "SELECT max(md5(number)) FROM " + numbers(1L << 40))) {
            Iterator<JsonNode> events = job.iterator();
            List<List<Object>> running = List.of();
            while (running.isEmpty()) {
                events.next();
                running = server.sql(
                        "SELECT query_id FROM information_schema.query_history WHERE statement LIKE 'SELECT max%'");
            }
            String query = running.get(0).get(0).toString();

            ann.post("kill", "query", query);
            assertThat(root.list("of", "queries", "id", query).get(0)).contains("running");
            root.post("kill", "query", query);
            assertThat(Tab.error(Iterators.getLast(events))).contains("cancelled");
        }
    }
}
