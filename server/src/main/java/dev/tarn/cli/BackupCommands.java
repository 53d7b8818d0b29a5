package dev.tarn.cli;

import dev.tarn.catalog.Backups;
import dev.tarn.catalog.Recovery;
import dev.tarn.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that copy a warehouse and bring it back. */
final class BackupCommands {
    private BackupCommands() {}

    @Command(
            name = "backup",
            description = "Copy a warehouse, running or not, to a directory or to S3.",
            footerHeading = "%nExamples:%n",
            footer = {
                "  tarn backup --data /srv/tarn --keep 7 /mnt/backups",
                "  tarn backup --s3 keys.conf s3://backups/tarn"
            })
    static final class BackUp implements Callable<Integer> {
        private final Terminal terminal;

        @Mixin
        private WarehouseOptions warehouse = new WarehouseOptions();

        @Mixin
        private PlaceOptions place = new PlaceOptions();

        @Option(names = "--keep", paramLabel = "N", description = "Delete all but the newest N backups afterwards.")
        private int keep = Integer.MAX_VALUE;

        @Option(names = "--verify", description = "Read the files that are there already, and replace damaged ones.")
        private boolean verify;

        @Parameters(paramLabel = "PLACE", description = "A directory or s3://bucket/prefix: empty, or used before.")
        private String location = "";

        BackUp(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() throws IOException {
            Backups.Report report = new Backups(place.open(location))
                    .backUp(warehouse.data(), warehouse.catalogUrl(), new Backups.Options(keep, verify));
            return print(
                    terminal,
                    List.of("Backup " + report.name() + " has the catalog and " + size(report.files())
                            + ". Copied now: " + size(report.copied()) + "."));
        }
    }

    @Command(
            name = "restore",
            description = "Make a new warehouse from a backup.",
            footerHeading = "%nExample:%n",
            footer = {"  tarn restore --data /srv/tarn /mnt/backups"})
    static final class Restore implements Callable<Integer> {
        private final Terminal terminal;

        @Mixin
        private WarehouseOptions warehouse = new WarehouseOptions();

        @Mixin
        private PlaceOptions place = new PlaceOptions();

        @Option(names = "--backup", paramLabel = "NAME", description = "Which one. Default: the newest")
        private @Nullable String name;

        @Option(names = "--list", description = "Only print the names of the backups.")
        private boolean list;

        @Parameters(paramLabel = "PLACE", description = "Where tarn backup wrote.")
        private String location = "";

        Restore(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() throws IOException {
            Backups backups = new Backups(place.open(location));
            if (list) {
                return print(terminal, backups.names());
            }
            Backups.Report report = backups.restore(warehouse.data(), warehouse.catalogUrl(), name);
            return print(
                    terminal,
                    List.of("Restored backup " + report.name() + ": the catalog and " + size(report.files())
                            + ", all as their checksums say."));
        }
    }

    @Command(
            name = "recover",
            description = "Rebuild a lost SQLite catalog from the warehouse's other backends.",
            footerHeading = "%nExample:%n",
            footer = {"  tarn recover --data /srv/tarn /mnt/disk2"})
    static final class Recover implements Callable<Integer> {
        private final Terminal terminal;

        @Option(names = "--data", paramLabel = "DIR", description = "The new data directory. Default: ./tarn-data")
        private Path data = WarehouseOptions.DEFAULT_DATA;

        @Mixin
        private PlaceOptions place = new PlaceOptions();

        @Option(names = "--accept-loss", description = "Go on even if the newest writes may be missing.")
        private boolean acceptLoss;

        @Parameters(paramLabel = "BACKEND", arity = "1..*", description = "A backend that survived. It names the rest.")
        private List<String> backends = new ArrayList<>();

        Recover(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() throws IOException {
            Recovery.Report report =
                    Recovery.run(data, backends.stream().map(place::open).toList(), acceptLoss);
            List<String> lines = new ArrayList<>(List.of("Recovered the catalog at version " + report.version() + "."));
            report.doubts().forEach(doubt -> lines.add("Later writes may be lost. " + doubt + "."));
            report.tablesWithLostFiles()
                    .forEach(table -> lines.add("The table " + table + " had files on the lost backend alone."));
            return print(terminal, lines);
        }
    }

    private static String size(List<StoredFile> files) {
        long bytes = files.stream().mapToLong(StoredFile::bytes).sum();
        return String.format(
                Locale.ROOT, "%,d %s of %,d bytes", files.size(), files.size() == 1 ? "file" : "files", bytes);
    }

    private static int print(Terminal terminal, List<String> lines) throws IOException {
        for (String line : lines) {
            terminal.out().write(line + "\n");
        }
        terminal.out().flush();
        return 0;
    }
}
