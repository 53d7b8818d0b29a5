package dev.tarn.cli;

import dev.tarn.engine.LargeStack;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
        name = "tarn",
        description = "A whole analytical warehouse in one process.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        synopsisSubcommandLabel = "COMMAND",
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
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("sql", () -> new SqlCommand(terminal));
        commands.put("load", () -> new LoadCommand(terminal));
        commands.put("serve", () -> ServeCommand.of(terminal, System.getenv()));
        commands.put("check", () -> new CheckCommand(terminal));
        commands.put("backup", () -> new BackupCommands.BackUp(terminal));
        commands.put("restore", () -> new BackupCommands.Restore(terminal));
        commands.put("recover", () -> new BackupCommands.Recover(terminal));
        commands.put("import-metastore", () -> new ImportMetastoreCommand(terminal));
        commands.put("demo", () -> new DemoCommand(terminal));
        commands.put("bench", Bench::new);
        // Reading a command's annotations takes time at every start.
        if (arguments.length > 0 && commands.containsKey(arguments[0])) {
            commands.keySet().retainAll(List.of(arguments[0]));
        }
        CommandLine line = new CommandLine(new Main());
        commands.values().forEach(command -> line.addSubcommand(command.get()));
        line.getCommandSpec()
                .usageMessage()
                .footer("%nStart with 'tarn demo'. 'tarn COMMAND --help' explains a command.");
        return line.setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, given) -> reportUsage(failure))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(terminal.out()))
                .setErr(terminal.err())
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, terminal))
                .execute(arguments);
    }

    /** The whole help would scroll the mistake off the screen, so it is shown only where no command was given. */
    private static int reportUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        PrintWriter err = command.getErr();
        err.println(failure.getMessage());
        boolean suggested = UnmatchedArgumentException.printSuggestions(failure, err);
        if (command.getParent() == null && !suggested) {
            command.usage(err);
        } else {
            err.println("'" + command.getCommandSpec().qualifiedName() + " --help' shows the usage.");
        }
        err.flush();
        return CommandLine.ExitCode.USAGE;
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
