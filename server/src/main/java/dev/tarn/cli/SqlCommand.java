package dev.tarn.cli;

import dev.tarn.cli.output.Format;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Open a SQL shell, or run SQL from -e, files or standard input.",
        footerHeading = "%nIn a script, the first statement that fails stops the run, with exit status 1.%n"
                + "In the shell, \\? lists the commands and keys.%n%nExamples:%n",
        footer = {
            "  tarn sql",
            "  tarn sql --url mysql://ann@localhost/shop --password",
            "  tarn sql -e \"SHOW DATABASES\"",
            "  tarn sql --data /srv/tarn schema.sql load.sql",
            "  tarn sql --format csv < report.sql > report.csv"
        })
final class SqlCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = {"-e", "--execute"},
            paramLabel = "SQL",
            description = "Statements to run, separated by semicolons.")
    private List<String> texts = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, vertical, tsv, csv or json. Default: table on a terminal, else tsv.")
    private @Nullable Format format;

    @Mixin
    private WarehouseOptions warehouse = new WarehouseOptions();

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "Use a server, not a directory: mysql://user@host:port/database")
    private @Nullable String url;

    @Option(
            names = {"-p", "--password"},
            description = "Ask for the server's password. Default: TARN_PASSWORD from the environment.")
    private boolean askPassword;

    @Parameters(paramLabel = "FILE", description = "Scripts to run, in order, in one session.")
    private List<Path> files = new ArrayList<>();

    SqlCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (texts.isEmpty() && files.isEmpty() && terminal.isInteractive()) {
            try (Destination destination = open()) {
                Shell.run(
                        destination,
                        url == null ? warehouse.data().toString() : url.replaceFirst("\\?.*", ""),
                        format,
                        terminal);
                return 0;
            }
        }
        List<Script> scripts = scripts();
        Format usual = terminal.outWatched() ? Format.TABLE : Format.TSV;
        try (Destination destination = open()) {
            ScriptRunner runner = new ScriptRunner(destination, format == null ? usual : format, terminal);
            for (Script script : scripts) {
                if (!runner.run(script)) {
                    return Failures.FAILED;
                }
            }
            return 0;
        }
    }

    private Destination open() {
        if (url == null ? askPassword : !warehouse.isDefault()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    url == null ? "--password is for a server" : "--url was given with an option for a directory",
                    "Give either --url and --password, or --data, --catalog and --memory-limit.");
        }
        return url == null ? new InterruptibleSession(warehouse.open()) : RemoteServer.connect(url, password());
    }

    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal before Java 22.
    private String password() {
        if (!askPassword) {
            return System.getenv().getOrDefault("TARN_PASSWORD", "");
        }
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("Password: ");
        if (typed == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "No password was typed on a terminal", "Set TARN_PASSWORD instead.");
        }
        return new String(typed);
    }

    private List<Script> scripts() {
        if (!texts.isEmpty() && !files.isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Both -e and the file '" + files.get(0) + "' were given",
                    "Give one or the other, and put quotes around the SQL after -e.");
        }
        if (!texts.isEmpty()) {
            return texts.stream().map(Script::ofText).toList();
        }
        return files.isEmpty()
                ? List.of(Script.ofInput(terminal.in()))
                : files.stream().map(Script::ofFile).toList();
    }
}
