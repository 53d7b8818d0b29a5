package dev.tarn.cli;

import dev.tarn.engine.LargeStack;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
        name = "tarn",
        description = "A whole analytical warehouse in one process.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        versionProvider = Main.Version.class)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Terminal terminal = Terminal.ofProcess();
        try {
            // On this stack, the engine needs no hand-over between threads.
            System.exit(LargeStack.call(() -> run(terminal, arguments)));
        } catch (OutOfMemoryError failure) {
            System.exit(Failures.report(failure, terminal));
        }
    }

    static int run(Terminal terminal, String... arguments) {
        return new CommandLine(new Main())
                .addSubcommand(new SqlCommand(terminal))
                .addSubcommand(new LoadCommand(terminal))
                .addSubcommand(ServeCommand.of(terminal, System.getenv()))
                .addSubcommand(new ImportMetastoreCommand(terminal))
                .addSubcommand(new DemoCommand(terminal))
                .addSubcommand(new Bench())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(terminal.out()))
                .setErr(terminal.err())
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, terminal))
                .execute(arguments);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Tarn " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    /** Only a line in the help: the launcher starts the benchmarks from a class path of their own. */
    @Command(name = "bench", description = "Measure Tarn against DuckDB on this machine.")
    private static final class Bench {}
}
