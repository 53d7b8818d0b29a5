package dev.tarn.bench;

import dev.tarn.engine.LargeStack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The entry point of {@code ./tarn bench}. */
@Command(
        name = "tarn bench",
        description = "Measure Tarn against DuckDB on this machine.",
        sortOptions = false,
        footer = {
            "%nWorkloads:",
            "  tpch     The 22 queries in Tarn, in DuckDB's tables, and in DuckDB over Tarn's files",
            "  events   The same for a dashboard's 30 queries over 20 million web events",
            "  changed  The 22 queries after upserting 5%% of the rows, against their time before",
            "  small    Look-ups, single inserts and a fetch of a million rows, against MariaDB",
            "  pruned   A query of one partition in 10,000, against one in 100",
            "  catalog  A million files' entries: the catalog's size, their first use, and pruning them",
            "  resident An idle server's memory, and its peak over TPC-H under --memory-limit 2GB",
            "  load     lineitem from CSV, against DuckDB's own load",
            "  stream   The same by Stream Load, from curl",
            "  spool    A Stream Load of over 2 GB under --memory-limit 1GB, with its peak memory",
            "  export   lineitem to Parquet and to text, against DuckDB's COPY, with its peak memory",
            "  inserts  100,000 single-row inserts, then a scan against one of a bulk load",
            "  upsert   10,000 random keys into 6 million rows, against DuckDB's own upsert",
            "  rollup   A report that a rollup answers, against DuckDB on the 6 million base rows",
            "  bloom    Loads and look-ups of absent values, with a bloom filter and without",
            "  create   CREATE TABLE with 1,000 partitions against 100, with one replica and three",
            "  memory   The same load under --memory-limit 1GB, with its peak memory",
            "  result   50 million rows through the MySQL port, under --memory-limit 1GB",
            "  clients  64 clients that load and query for two minutes",
            "  metastore Tables and partitions over Thrift, against Hive's own metastore",
            "  spark    The 22 queries on Tarn's own engine, and through Tarn on Spark",
            "  startup  A count by ./tarn sql, against a bare Java program",
            "%nAnswers that differ give exit status 1. Generated data stays in target/bench."
        },
        usageHelpWidth = 100)
public final class Bench implements Callable<Integer> {
    private enum Name {
        TPCH(() -> new QueryWorkload(TpchSuite::of)),
        EVENTS(() -> new QueryWorkload(EventsSuite::of)),
        CHANGED(ChangedRowsWorkload::new),
        SMALL(SmallStatementsWorkload::new),
        PRUNED(PartitionsWorkload::new),
        CATALOG(CatalogWorkload::new),
        RESIDENT(FootprintWorkload::new),
        LOAD(LoadWorkload::new),
        STREAM(StreamWorkload::new),
        SPOOL(LargeStreamWorkload::new),
        EXPORT(ExportWorkload::new),
        INSERTS(SmallWritesWorkload::new),
        UPSERT(UpsertWorkload::new),
        ROLLUP(RollupWorkload::new),
        BLOOM(BloomWorkload::new),
        CREATE(CreationWorkload::new),
        MEMORY(MemoryWorkload::new),
        RESULT(ResultWorkload::new),
        CLIENTS(ClientsWorkload::new),
        METASTORE(MetastoreWorkload::new),
        SPARK(SparkWorkload::new),
        STARTUP(StartupWorkload::new);

        @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
        private final Supplier<Workload> workload;

        Name(Supplier<Workload> workload) {
            this.workload = workload;
        }
    }

    @Option(names = "--scale", paramLabel = "N", description = "TPC-H's scale; 1 is about 1 GB of CSV. Default: 1")
    private double scale = 1;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each thing, after a warm-up. Default: 5")
    private int runs = 5;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help message and exit.")
    boolean help;

    @Parameters(paramLabel = "WORKLOAD", description = "What to measure. Default: everything.")
    private List<Name> names = new ArrayList<>();

    @Spec
    private CommandSpec command = CommandSpec.create();

    private Bench() {}

    public static void main(String[] arguments) {
        CommandLine command = new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true);
        System.exit(LargeStack.call(() -> command.execute(arguments)));
    }

    @Override
    public Integer call() throws Exception {
        if (!(scale >= TpchData.LEAST_SCALE) || runs < 1) {
            throw new ParameterException(
                    command.commandLine(), "--scale must be at least 0.01, and --runs at least 1.");
        }
        try (Lab lab = new Lab(Path.of(System.getProperty("tarn.root", ".")), scale, runs)) {
            System.out.println(lab);
            for (Name name : names.isEmpty() ? List.of(Name.values()) : names) {
                System.out.println();
                name.workload.get().run(lab, System.out);
            }
        }
        return 0;
    }
}
