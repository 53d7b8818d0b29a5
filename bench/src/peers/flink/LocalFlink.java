import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.flink.configuration.Configuration;

/** What these programs share: a Flink on loopback, and lines to and from the test that started them. */
final class LocalFlink {
    private static final BufferedReader INPUT =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

    private LocalFlink() {}

    static Configuration configuration() {
        return Configuration.fromMap(Map.of(
                "parallelism.default", "1",
                "rest.address", "127.0.0.1",
                "rest.bind-address", "127.0.0.1",
                "rest.bind-port", "0",
                "jobmanager.rpc.address", "127.0.0.1",
                "jobmanager.bind-host", "127.0.0.1",
                "taskmanager.host", "127.0.0.1",
                "taskmanager.bind-host", "127.0.0.1",
                "execution.checkpointing.interval", "100 ms"));
    }

    /** Says one line, and waits for the next. The process ends when the test's does. */
    static String ask(String line) throws Exception {
        System.out.println(line.replace('\n', ' '));
        String answer = INPUT.readLine();
        if (answer == null) {
            Runtime.getRuntime().halt(0);
        }
        return answer;
    }
}
