package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.tarn.engine.EngineSql;
import dev.tarn.syntax.ScriptSplitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One wide table of made-up web events, and the queries of a dashboard over it. */
final class EventsSuite {
    private static final int ROWS_AT_SCALE_ONE = 20_000_000;

    private static final String LAYOUT = """
             DUPLICATE KEY (site_id, event_time)
            PARTITION BY RANGE (event_time) (FROM ('2025-01-01') TO ('2025-07-01') INTERVAL 1 MONTH)
            DISTRIBUTED BY HASH (user_id) BUCKETS 4""";

    private EventsSuite() {}

    static Suite of(Lab lab) throws IOException, SQLException {
        long rows = Math.round(ROWS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        String create = statements("table").get(0);
        Path file = file(lab, rows);
        Suite.Table events = new Suite.Table(
                "events",
                List.of(
                        Suite.catalog("events", file),
                        create + LAYOUT,
                        "COPY INTO events FROM '@events/" + file.getFileName() + "'"),
                List.of(create, "COPY events FROM " + EngineSql.text(file.toString())));
        List<Suite.Query> queries = new ArrayList<>();
        statements("queries").forEach(sql -> queries.add(new Suite.Query("D" + (queries.size() + 1), List.of(), sql)));
        return new Suite(String.format(Locale.ROOT, "A dashboard over %,d events", rows), List.of(events), queries);
    }

    /** In order of time, as a collector would write them. It is generated when first asked for, and then kept. */
    private static Path file(Lab lab, long rows) throws IOException, SQLException {
        Path file =
                Files.createDirectories(lab.tpch().cache().resolve("events")).resolve(rows + ".parquet");
        if (!Files.exists(file)) {
            System.err.println("Generating " + file);
            Path unfinished = lab.newFolder().resolve("events.parquet");
            try (Database duck = lab.duck(lab.newFolder())) {
                duck.execute("CREATE MACRO total() AS " + rows);
                duck.executeAll(statements("rows"));
                duck.execute("COPY made TO " + EngineSql.text(unfinished.toString()));
            }
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    private static List<String> statements(String name) throws IOException {
        String script = Resources.toString(Resources.getResource(EventsSuite.class, "events/" + name + ".sql"), UTF_8);
        return ScriptSplitter.split(script).stream()
                .map(ScriptSplitter.Piece::text)
                .toList();
    }
}
