package dev.tarn.mysql;

import dev.tarn.cli.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share a server. The time limit only keeps a hang from stopping the whole run. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class WithServer {
    /** It runs for hours, and gives no row before its end. */
    static final String ENDLESS = "SELECT sum(a.number ^ b.number) FROM numbers('number' = '9000000') a,"
            + " numbers('number' = '9000000') b";

    protected TestServer server;

    @BeforeAll
    protected void start(@TempDir Path data) {
        server = new TestServer(data);
    }

    @AfterAll
    protected void stop() {
        server.close();
    }

    protected static void awaitProcesses(TestServer server, String text, int count) throws InterruptedException {
        while (server.sql("SHOW FULL PROCESSLIST").stream()
                        .filter(row -> row.toString().contains(text))
                        .count()
                != count) {
            Thread.sleep(10);
        }
    }

    static void awaitEndless(TestServer server, int count) throws InterruptedException {
        awaitProcesses(server, ENDLESS, count);
    }
}
