package dev.tarn.bench;

import java.io.PrintStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Look-ups, single inserts and a large fetch, against MariaDB, through one driver with prepared statements. */
final class SmallStatementsWorkload implements Workload {
    private static final int ROWS_AT_SCALE_ONE = 6_000_000;
    private static final int FETCHED_SHARE = 6;
    private static final int CLIENTS = 8;
    private static final Duration LAP = Duration.ofSeconds(1);
    private static final int WARM_UP_LAPS = 15;

    private static final String COLUMNS =
            "id BIGINT NOT NULL, customer INT, amount DECIMAL(12,2), day DATE, status VARCHAR(12), note VARCHAR(40)";
    private static final String VALUES = """
            number, number * 7 % 150000, number % 99991 * 0.01, date_add(DATE '2020-01-01', INTERVAL number % 2000 DAY),
            concat('state ', number % 5), concat('note for order ', number)""";

    private interface Connector {
        Connection connect() throws SQLException;
    }

    /** Runs a prepared statement once, and checks its outcome. */
    private interface Request {
        void send(PreparedStatement statement, Random random) throws SQLException;
    }

    /** A contender, with the number of inserts that it was sent. */
    private record Server(Connector connector, AtomicLong inserted) {}

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        double scale = lab.tpch().scale().doubleValue();
        long rows = Math.round(ROWS_AT_SCALE_ONE * scale);
        try (ServerProcess tarn = new ServerProcess(lab, Lab.MEMORY_BYTES);
                MariaDb maria = new MariaDb(lab)) {
            List<Server> servers =
                    List.of(new Server(tarn::connect, new AtomicLong()), new Server(maria::connect, new AtomicLong()));
            load(
                    servers.get(0),
                    ") UNIQUE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 8",
                    "numbers('number' = '" + rows + "')");
            load(
                    servers.get(1),
                    ", PRIMARY KEY (id)) ENGINE = InnoDB",
                    "(SELECT seq AS number FROM seq_0_to_" + (rows - 1) + ") AS numbers");
            Figures figures = new Figures(
                    out,
                    String.format(
                            Locale.ROOT,
                            "%d clients: 1,000 look-ups in %,d rows, and 1,000 single-row writes. One client: fetching %,d rows",
                            CLIENTS,
                            rows,
                            rows / FETCHED_SHARE),
                    List.of("MariaDB"));
            int warmUp = (int) Math.ceil(WARM_UP_LAPS * Math.min(1, scale));
            try (Database watcher = tarn.database()) {
                Race.medians(2 + (int) (2 * scale), List.of(lookUps(servers.get(0), rows)));
                WarmUp.awaitCopies(watcher);
            }
            figures.row("Look-ups", race(lab, warmUp, servers, server -> lookUps(server, rows)));
            figures.row("Inserts", race(lab, warmUp, servers, server -> inserts(server, "added")));
            figures.row("Upserts", race(lab, 2, servers, server -> inserts(server, "keyed")));
            try (Database watcher = tarn.database()) {
                for (int pass = 0; pass < 2; pass++) {
                    fetch(servers.get(0), rows / FETCHED_SHARE);
                }
                WarmUp.awaitCopies(watcher);
            }
            figures.row(
                    "Fetch",
                    race(lab, 2, servers, server -> () -> Race.millis(() -> fetch(server, rows / FETCHED_SHARE))));
            for (Server server : servers) {
                try (Database database = new JdbcDatabase(server.connector().connect())) {
                    Answers.requireSame(
                            "The inserted rows",
                            List.of(List.of(server.inserted().get())),
                            database.execute(
                                    "SELECT count(DISTINCT id) FROM (SELECT id FROM added UNION ALL SELECT id FROM keyed) AS both_tables"));
                }
            }
        }
    }

    /** Tarn gets more laps to warm up, for Java's compiler. */
    private static List<Timing> race(Lab lab, int warmUp, List<Server> servers, Function<Server, Race.Lap> lap)
            throws Exception {
        List<Race.Lap> laps = servers.stream().map(lap).toList();
        Race.medians(warmUp, laps.subList(0, 1));
        Race.medians(2, laps);
        return Race.medians(lab.runs(), laps);
    }

    private static void load(Server server, String layout, String numbers) throws SQLException {
        try (Database database = new JdbcDatabase(server.connector().connect())) {
            database.executeAll(List.of(
                    "CREATE TABLE orders (" + COLUMNS + layout,
                    "CREATE TABLE keyed (" + COLUMNS + layout,
                    "CREATE TABLE added (" + COLUMNS + layout.replace("UNIQUE", "DUPLICATE"),
                    "INSERT INTO orders SELECT " + VALUES + " FROM " + numbers));
        }
    }

    private static Race.Lap lookUps(Server server, long rows) {
        return together(server, "SELECT * FROM orders WHERE id = ?", (statement, random) -> {
            long id = random.nextLong(rows);
            statement.setLong(1, id);
            try (ResultSet row = statement.executeQuery()) {
                if (!row.next() || !row.getString(6).equals("note for order " + id) || row.next()) {
                    throw new IllegalStateException("The look-up of " + id + " went wrong");
                }
            }
        });
    }

    private static Race.Lap inserts(Server server, String table) {
        return together(server, "INSERT INTO " + table + " VALUES (?, ?, ?, ?, ?, ?)", (statement, random) -> {
            statement.setLong(1, server.inserted().incrementAndGet());
            statement.setInt(2, random.nextInt(150_000));
            statement.setBigDecimal(3, BigDecimal.valueOf(random.nextInt(100_000), 2));
            statement.setObject(4, LocalDate.of(2025, 1, 1).plusDays(random.nextInt(365)));
            statement.setString(5, "state " + random.nextInt(5));
            statement.setString(6, "note " + random.nextInt());
            statement.executeUpdate();
        });
    }

    /** The clients send for a fixed time, and the lap gives what 1,000 requests took. */
    private static Race.Lap together(Server server, String sql, Request request) {
        Random seeds = new Random(1);
        return () -> {
            long start = System.nanoTime();
            Callable<Long> client = () -> {
                Random random = new Random(seeds.nextLong());
                try (Connection connection = server.connector().connect();
                        PreparedStatement statement = connection.prepareStatement(sql)) {
                    long sent = 0;
                    for (; System.nanoTime() - start < LAP.toNanos(); sent++) {
                        request.send(statement, random);
                    }
                    return sent;
                }
            };
            ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
            try {
                long requests = 0;
                for (Future<Long> sent : threads.invokeAll(Collections.nCopies(CLIENTS, client))) {
                    requests += sent.get();
                }
                return (System.nanoTime() - start) / 1e3 / requests;
            } finally {
                threads.shutdownNow();
            }
        };
    }

    private static long fetch(Server server, long rows) throws SQLException {
        try (Connection connection = server.connector().connect();
                Statement statement = connection.createStatement()) {
            statement.setFetchSize(1000);
            ResultSet result = statement.executeQuery("SELECT * FROM orders WHERE id < " + rows);
            long sum = 0;
            while (result.next()) {
                sum += result.getLong(1);
                for (int column = 2; column <= 6; column++) {
                    Objects.requireNonNull(result.getObject(column));
                }
            }
            Answers.requireEqual("The fetched ids' sum", List.of(rows * (rows - 1) / 2), List.of(sum));
            return sum;
        }
    }
}
