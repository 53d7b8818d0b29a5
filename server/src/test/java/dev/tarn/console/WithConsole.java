package dev.tarn.console;

import dev.tarn.cli.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A server for the class, with a tab of root's and one of ann's, who may use only the database shop. */
abstract class WithConsole {
    static Path data;
    static TestServer server;
    static Tab root;
    static Tab ann;

    @BeforeAll
    static void start(@TempDir Path folder) {
        data = folder;
        server = new TestServer(folder);
        server.sql(
                "CREATE DATABASE shop",
                "CREATE USER ann IDENTIFIED BY 'pw'",
                "GRANT SELECT_PRIV, LOAD_PRIV, CREATE_PRIV ON shop.* TO ann");
        root = Tab.logIn(server.httpPort(), "root", "");
        ann = Tab.logIn(server.httpPort(), "ann", "pw");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    static String numbers(long count) {
        return "numbers('number' = '" + count + "')";
    }
}
