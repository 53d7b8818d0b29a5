package dev.tarn.cli.shell;

import com.google.common.collect.ImmutableList;
import dev.tarn.types.Names;
import java.util.Arrays;
import java.util.Optional;

/** What an input asks of the shell. */
public enum Command {
    SQL("", ""),
    UNKNOWN("", ""),
    DATABASES("", "List the databases", "\\l"),
    DESCRIBE("[TABLE]", "List the tables, or a table's columns", "\\d"),
    FORMAT("[FORMAT]", "Print as auto, table, vertical, tsv, csv or json", "\\f"),
    SOURCE("FILE", "Run a script", "\\.", "source"),
    HELP("", "Show this help", "\\?", "\\h", "help"),
    QUIT("", "Leave", "\\q", "quit", "exit");

    private static final String KEYS = """

            A statement ends with ; or, to print each row as a list of columns, with \\G.
              Tab                   Complete a keyword, function, database, table or column
              Up, Down, Ctrl-R      Walk through the history, or search it
              Alt-Enter             Break the line without running it
              Ctrl-C                Cancel the running statement, or drop the input
              Ctrl-D                Leave
            """;

    private final String argument;
    private final String effect;
    private final ImmutableList<String> names;

    Command(String argument, String effect, String... names) {
        this.argument = argument;
        this.effect = effect;
        this.names = ImmutableList.copyOf(names);
    }

    static Optional<Command> named(String name) {
        return Arrays.stream(values())
                .filter(command -> command.names.contains(Names.fold(name)))
                .findAny();
    }

    public static String help() {
        StringBuilder help = new StringBuilder();
        for (Command command : values()) {
            if (!command.names.isEmpty()) {
                String usage = String.join(", ", command.names) + " " + command.argument;
                help.append("  %-22s%s\n".formatted(usage, command.effect));
            }
        }
        return help + KEYS;
    }
}
