package dev.tarn.http;

import java.io.IOException;
import java.util.List;

/** What answers {@code /}, and every path below {@code /console}. It logs its own users in. */
public interface Pages {
    String ROOT = "console";

    /** The path is that below the root, and empty for {@code /}. */
    void answer(Exchange exchange, List<String> path) throws IOException;

    /** Stops the running statements, because the server stops. */
    void cancelAll();
}
