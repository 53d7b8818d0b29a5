package dev.tarn.cli;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = "Serve the warehouse to MySQL clients and over HTTP.",
        footer = {
            "%nA setting such as --mysql-port may also be TARN_MYSQL_PORT in the environment,",
            "or the line 'mysql-port = 9030' in the --config file. The first of these wins.",
            "%nExamples:",
            "  tarn serve --data /srv/tarn --memory-limit 8GB",
            "  tarn serve --host 0.0.0.0 --root-password-file /run/secrets/root"
        })
final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private ServerSettings settings = new ServerSettings();

    private ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    static CommandLine of(Terminal terminal, Map<String, String> environment) {
        return new CommandLine(new ServeCommand(terminal)).setDefaultValueProvider(new SettingSources(environment));
    }

    /** Serves until a signal ends the process. */
    @Override
    public Integer call() throws IOException, InterruptedException {
        Server server = Server.start(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server), "tarn-stop"));
        terminal.out().write("Tarn is ready: " + server.addresses() + "\n");
        terminal.out().flush();
        Thread.currentThread().join();
        return 0;
    }

    private void stop(Server server) {
        server.close();
        terminal.err().println("Tarn has stopped.");
        // Otherwise the status would be the signal's, which service managers take for a failure.
        Runtime.getRuntime().halt(0);
    }
}
