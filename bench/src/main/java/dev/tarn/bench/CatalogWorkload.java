package dev.tarn.bench;

import dev.tarn.catalog.Catalog;
import dev.tarn.session.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/**
 * A table of a million files, with each kind of catalog: its size, its first use, and statements that prune it down to one
 * real file. Their peer is a table with the same partitions and that file alone. Tarn plans and commits on the
 * caller's thread, so times are that thread's processor time, which other work on the machine hardly changes.
 */
final class CatalogWorkload implements Workload {
    private static final int DAYS_AT_SCALE_ONE = 2_000;
    private static final int FILES_PER_DAY = 500;
    private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
    private static final int WARM_UP_LAPS = 3;
    private static final double MB = 1 << 20;

    private static final String TABLE = """
            CREATE TABLE %s (day DATE NOT NULL, id BIGINT, kind VARCHAR(16), amount INT, at DATETIME(3), customer BIGINT,
                product INT, shop INT, items SMALLINT, price DECIMAL(12,2), tax DECIMAL(12,2), weight DOUBLE, gift BOOLEAN,
                country CHAR(2), city VARCHAR(40), page VARCHAR(200))
            DUPLICATE KEY (day, id) PARTITION BY RANGE (day) (FROM ('%s') TO ('%s') INTERVAL 1 DAY)
            DISTRIBUTED BY HASH (id) BUCKETS 32
            """;
    private static final String VIEW =
            "CREATE MATERIALIZED VIEW daily AS SELECT day, kind, sum(amount) FROM %s GROUP BY day, kind";
    private static final String ROWS = """
            INSERT INTO %s SELECT '%s', number, concat('kind-', number %% 5), 1, seconds_add('2025-01-01 00:00:00', number),
                number * 7919, number * 31, number %% 500, number %% 9, number * 1.25, number * 0.25, number / 7,
                number %% 2 = 0, 'NO', concat('City ', number), concat('/products/', md5(number))
            FROM numbers('number' = '%d')
            """;

    /** Makes each statement's text new, so that no plan is kept. */
    private long serial;

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Path data = lab.newFolder();
        measure(lab, "SQLite", data, Settings.defaults(), () -> Files.size(data.resolve("catalog.db")), out);
        try (Postgres postgres = new Postgres(lab.project())) {
            String url = postgres.createDatabase("tarn");
            out.println();
            measure(lab, "PostgreSQL", lab.newFolder(), Settings.defaults().withCatalog(url), () -> bytesOf(url), out);
        }
    }

    private void measure(Lab lab, String kind, Path data, Settings settings, Callable<Long> size, PrintStream out)
            throws Exception {
        int days = (int) (DAYS_AT_SCALE_ONE * lab.tpch().scale().doubleValue());
        LocalDate lastDay = FIRST_DAY.plusDays(days);
        create(data, settings, lastDay);
        double filling = processorMillis(() -> fill(data, settings));
        out.printf(
                Locale.ROOT,
                "%s: %,d files in %,d partitions, committed with %.1f s of processor. The catalog has %,.0f MB.%n",
                kind,
                days * FILES_PER_DAY,
                days,
                filling / 1000,
                size.call() / MB);
        try (Database tarn = new TarnDatabase(data, settings)) {
            String day = "day = '" + lastDay + "' AND id <> -%d";
            sum(tarn, "few", day);
            long before = heapInUse();
            double first = processorMillis(() -> sum(tarn, "many", day));
            out.printf(
                    Locale.ROOT,
                    "The first query takes %.1f s of processor, and leaves %,.0f MB on the heap.%n",
                    first / 1000,
                    (heapInUse() - before) / MB);
            race(
                    lab,
                    tarn,
                    lastDay,
                    new Figures(out, "Processor time of statements that read one file", List.of("One file")));
        }
    }

    private void race(Lab lab, Database tarn, LocalDate lastDay, Figures figures) throws Exception {
        String day = "day = '" + lastDay + "'";
        if (!tarn.execute("EXPLAIN SELECT sum(amount) FROM many WHERE " + day + " AND kind <> '0'")
                .toString()
                .contains("(daily)")) {
            throw new IllegalStateException("The rollup does not answer its query");
        }
        figures.row("Partition", time(lab, 20, table -> sum(tarn, table, day + " AND id <> -%d")));
        figures.row("Rollup", time(lab, 20, table -> sum(tarn, table, day + " AND kind <> '%d'")));
        figures.row(
                "All bounds",
                time(lab, 1, table -> sum(tarn, table, "id BETWEEN -%d AND " + (MadeUpFiles.FIRST_ID - 1))));
        figures.row("Write, read", time(lab, 20, table -> {
            tarn.execute(
                    "INSERT INTO %s (day, id, kind, amount) VALUES ('%s', 0, 'none', 0)".formatted(table, lastDay));
            return sum(tarn, table, day + " AND id <> -%d");
        }));
    }

    private interface Work {
        Object on(String table) throws SQLException;
    }

    /** The time of one call, on the large table and on the small one. */
    private static List<Timing> time(Lab lab, int callsPerLap, Work work) throws Exception {
        List<Race.Lap> laps = new ArrayList<>();
        for (String table : List.of("many", "few")) {
            Callable<?> calls = () -> {
                for (int call = 0; call < callsPerLap; call++) {
                    work.on(table);
                }
                return table;
            };
            laps.add(() -> processorMillis(calls) / callsPerLap);
        }
        Race.medians(WARM_UP_LAPS, laps);
        return Race.medians(lab.runs(), laps);
    }

    private Object sum(Database tarn, String table, String condition) throws SQLException {
        String sql = "SELECT sum(amount) FROM " + table + " WHERE " + condition.formatted(++serial);
        Answers.requireEqual(sql, List.of(List.of(MadeUpFiles.FIRST_ID)), tarn.execute(sql));
        return sql;
    }

    private static void create(Path data, Settings settings, LocalDate lastDay) throws SQLException {
        try (Database tarn = new TarnDatabase(data, settings)) {
            for (String table : List.of("many", "few")) {
                tarn.executeAll(List.of(
                        TABLE.formatted(table, FIRST_DAY, lastDay.plusDays(1)),
                        VIEW.formatted(table),
                        ROWS.formatted(table, lastDay, MadeUpFiles.FIRST_ID)));
            }
        }
    }

    private static Path fill(Path data, Settings settings) throws IOException {
        try (Catalog catalog = Catalog.open(data, settings.catalog())) {
            new MadeUpFiles(catalog, "many").fill(FILES_PER_DAY);
        }
        return data;
    }

    private static long bytesOf(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet size = statement.executeQuery("SELECT pg_database_size(current_database())")) {
            size.next();
            return size.getLong(1);
        }
    }

    private static double processorMillis(Callable<?> work) throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        work.call();
        return (threads.getCurrentThreadCpuTime() - start) / 1e6;
    }

    private static long heapInUse() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
