package dev.tarn.bench;

import com.google.common.net.HostAndPort;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.apache.hadoop.hive.metastore.api.Partition;

/** Tarn's Thrift port beside Hive's own metastore, on one PostgreSQL, and then alone with ten times the partitions. */
final class MetastoreWorkload implements Workload {
    private static final int BATCHES_AT_SCALE_ONE = 10;
    private static final int GROWTH = 10;

    private interface Request {
        Object send(MetastoreClient client, int seed) throws Exception;
    }

    /** @param weight how many times the usual number of runs it gets, and as many again to warm up */
    private record Read(String name, int weight, boolean afterChange, Request request) {
        Read(String name, int weight, Request request) {
            this(name, weight, false, request);
        }
    }

    private static final List<Read> READS = List.of(
            new Read("get_table", 400, (client, seed) -> client.table().getSd().getCols()),
            // Before the fetches, whose times it steadies by warming the client up.
            new Read("Decoding", 4, (client, seed) -> client.decodeAll()),
            new Read("Fetch all", 4, (client, seed) -> client.all()),
            new Read("Fetch cold", 2, true, (client, seed) -> client.all()),
            new Read("All names", 4, (client, seed) -> client.names()),
            new Read("Filter 1k", 8, (client, seed) -> client.days(seed, 10)),
            new Read("Filter 100", 40, (client, seed) -> client.days(seed, 1)),
            new Read("Filter 1", 40, MetastoreClient::one));

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        int batches =
                Math.max(1, (int) (BATCHES_AT_SCALE_ONE * lab.tpch().scale().doubleValue()));
        try (Postgres postgres = new Postgres(lab.project())) {
            List<String> catalogs = List.of(postgres.createDatabase("tarn"), postgres.createDatabase("hive"));
            try (ServerProcess server = new ServerProcess(
                            lab, Lab.MEMORY_BYTES * 2, "--metastore-port=0", "--catalog=" + catalogs.get(0));
                    MetastoreClient tarn = new MetastoreClient(
                            HostAndPort.fromString(server.address("Metastore")).getPort())) {
                List<Timing> small;
                try (RealMetastore real = new RealMetastore(lab.project(), lab.newFolder(), catalogs.get(1));
                        MetastoreClient hive = new MetastoreClient(real.port())) {
                    small = compare(lab, out, List.of(tarn, hive), catalogs, batches);
                    out.printf(
                            Locale.ROOT,
                            "Peak memory: %,d MB, and Hive's %,d MB%n",
                            server.peakMemory() >> 20,
                            Processes.residentKilobytes(real.pid()) >> 10);
                }
                grow(lab, out, tarn, catalogs.get(0), small);
            }
        }
    }

    /** Gives Tarn's times: that of adding, and then those of the reads. */
    private static List<Timing> compare(
            Lab lab, PrintStream out, List<MetastoreClient> clients, List<String> catalogs, int batches)
            throws Exception {
        Figures figures = new Figures(out, title(batches * MetastoreClient.BATCH), List.of("Hive 4.0.0"));
        List<Timing> adding = Race.medians(
                batches,
                clients.stream().<Race.Lap>map(client -> client::addBatch).toList());
        figures.row("Add 1k", adding);
        for (String catalog : catalogs) {
            analyze(catalog);
        }
        List<Timing> tarns = new ArrayList<>(List.of(adding.get(0)));
        for (Read read : READS) {
            if (!essence(read.request().send(clients.get(0), 7))
                    .equals(essence(read.request().send(clients.get(1), 7)))) {
                throw new IllegalStateException(read.name() + " gives other answers in Tarn than in Hive");
            }
            List<Timing> timings = time(read, lab.runs() * read.weight(), clients);
            figures.row(read.name(), timings);
            tarns.add(timings.get(0));
        }
        return tarns;
    }

    private static void grow(Lab lab, PrintStream out, MetastoreClient tarn, String catalog, List<Timing> small)
            throws Exception {
        int before = tarn.partitions();
        while (tarn.partitions() < before * (GROWTH - 1)) {
            tarn.addBatch();
        }
        out.println();
        Figures figures =
                new Figures(out, title(before * GROWTH), List.of(String.format(Locale.ROOT, "With %,d", before)));
        figures.row(
                "Add 1k",
                List.of(
                        Race.medians(before / MetastoreClient.BATCH, List.of(tarn::addBatch))
                                .get(0),
                        small.get(0)));
        analyze(catalog);
        if (tarn.all().size() != before * GROWTH) {
            throw new IllegalStateException("Tarn has lost partitions");
        }
        for (int i = 0; i < READS.size(); i++) {
            Read read = READS.get(i);
            figures.row(
                    read.name(),
                    List.of(
                            time(read, lab.runs() * (read.weight() / 2), List.of(tarn))
                                    .get(0),
                            small.get(i + 1)));
        }
    }

    private static List<Timing> time(Read read, int runs, List<MetastoreClient> clients) throws Exception {
        List<Race.Lap> laps = new ArrayList<>();
        for (MetastoreClient client : clients) {
            Random seeds = new Random(1);
            laps.add(() -> {
                if (read.afterChange()) {
                    client.touch();
                }
                return Race.millis(() -> read.request().send(client, seeds.nextInt(Integer.MAX_VALUE)));
            });
        }
        Race.medians(runs, laps);
        return Race.medians(runs, laps);
    }

    /** An answer without what must differ between two metastores: times, and the warehouse's path. */
    private static List<?> essence(Object answer) {
        return ((List<?>) answer)
                .stream()
                        .map(item -> item instanceof Partition partition
                                ? List.of(
                                        partition.getValues(),
                                        partition.getSd().getCols(),
                                        partition.getSd().getSerdeInfo().getParameters(),
                                        partition.getSd().getLocation().replaceFirst(".*/events/", ""))
                                : item)
                        .toList();
    }

    /** As autovacuum would have, on a server that had been running for a while. */
    private static void analyze(String catalog) throws SQLException {
        try (Connection connection = DriverManager.getConnection(catalog);
                Statement statement = connection.createStatement()) {
            statement.execute("VACUUM ANALYZE");
        }
    }

    private static String title(int partitions) {
        return String.format(Locale.ROOT, "A metastore's table of %,d partitions, on PostgreSQL", partitions);
    }
}
