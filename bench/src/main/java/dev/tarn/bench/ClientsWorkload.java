package dev.tarn.bench;

import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Many clients that load and query one table at once. Any error fails it, as does a row lost or doubled. */
final class ClientsWorkload implements Workload {
    private static final int CLIENTS = 64;
    private static final Duration FULL_LENGTH = Duration.ofMinutes(2);

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        long nanos = Math.round(
                FULL_LENGTH.toNanos() * Math.min(1, lab.tpch().scale().doubleValue()));
        try (ServerProcess server = new ServerProcess(lab, MemoryWorkload.LIMIT_BYTES)) {
            server.execute("CREATE TABLE events (client INT, serial BIGINT, note VARCHAR(20))"
                    + " DUPLICATE KEY(client, serial) DISTRIBUTED BY HASH(client) BUCKETS 4");
            List<MixedClient> clients = mix(server, System.nanoTime() + nanos);
            List<List<Long>> acknowledged = clients.stream()
                    .map(client -> List.of((long) client.number(), client.rows(), client.rows(), client.rows()))
                    .toList();
            Answers.requireEqual(
                    "The loaded rows",
                    acknowledged,
                    server.execute("SELECT client, count(*), count(DISTINCT serial), max(serial) FROM events"
                            + " GROUP BY client ORDER BY client"));
            out.println(String.format(
                    Locale.ROOT,
                    "%d clients for %.0f s: %,d requests, no error, each of %,d rows there once, at most %d MB resident",
                    CLIENTS,
                    nanos / 1e9,
                    clients.stream().mapToLong(MixedClient::requests).sum(),
                    clients.stream().mapToLong(MixedClient::rows).sum(),
                    server.peakMemory() >> 20));
        }
    }

    private static List<MixedClient> mix(ServerProcess server, long end) throws Exception {
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        List<Callable<MixedClient>> work = new ArrayList<>();
        for (int index = 0; index < CLIENTS; index++) {
            int number = index;
            work.add(() -> {
                try (Connection connection = server.connect()) {
                    MixedClient client =
                            new MixedClient(number, connection, http, URI.create(server.streamLoadUrl("events")));
                    do {
                        client.round();
                    } while (end - System.nanoTime() > 0);
                    return client;
                }
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try {
            List<MixedClient> clients = new ArrayList<>();
            for (Future<MixedClient> done : threads.invokeAll(work)) {
                clients.add(done.get());
            }
            return clients;
        } finally {
            threads.shutdownNow();
        }
    }
}
