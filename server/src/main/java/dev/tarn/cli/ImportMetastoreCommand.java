package dev.tarn.cli;

import com.google.common.net.HostAndPort;
import dev.tarn.metastore.ImportReport;
import dev.tarn.metastore.MetastoreImport;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "import-metastore",
        description = "Copy a Hive Metastore's databases, tables and the rest into the warehouse.",
        footer = "%nFiles stay where they are. It can be run again, and exits with status 1 if it left anything out.")
final class ImportMetastoreCommand implements Callable<Integer> {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final Duration ON_SCREEN = Duration.ofMillis(100);
    private static final Duration IN_LOG = Duration.ofSeconds(5);

    private final Terminal terminal;
    private long nextShown = System.nanoTime();

    @Mixin
    private WarehouseOptions options = new WarehouseOptions();

    @Parameters(paramLabel = "URL", description = "The metastore, such as thrift://host:9083")
    private String url = "";

    ImportMetastoreCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        HostAndPort address = MetastoreImport.address(url);
        ImportReport report = new ImportReport(this::show);
        try (Warehouse warehouse = options.open()) {
            MetastoreImport.run(address, warehouse.hive(), report);
        } finally {
            terminal.err().append(terminal.errWatched() ? CLEAR_LINE : "").flush();
            report.problems().forEach(terminal.err()::println);
        }
        terminal.out().append(report.summary()).append('\n').flush();
        return report.problems().isEmpty() ? 0 : 1;
    }

    /** On one line for someone who watches, and now and then for a log. */
    private void show(String place) {
        if (System.nanoTime() - nextShown >= 0) {
            nextShown = System.nanoTime() + (terminal.errWatched() ? ON_SCREEN : IN_LOG).toNanos();
            terminal.err()
                    .append(terminal.errWatched() ? CLEAR_LINE + place : place + "\n")
                    .flush();
        }
    }
}
