package dev.tarn.bench;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** A table of Tarn's time, each peer's time, and Tarn's over each peer's, printed a row at a time. */
final class Figures {
    private final PrintStream out;

    Figures(PrintStream out, String title, List<String> peers) {
        this.out = out;
        StringBuilder header = new StringBuilder(String.format(Locale.ROOT, "%-10s %10s", "", "Tarn ms"));
        peers.forEach(peer -> header.append(String.format(Locale.ROOT, " %20s %6s", peer + " ms", "ratio")));
        out.println(title);
        out.println(header);
    }

    /** Tarn's time comes first. */
    void row(String name, double[] millis) {
        StringBuilder row = new StringBuilder(String.format(Locale.ROOT, "%-10s %10s", name, time(millis[0])));
        for (int peer = 1; peer < millis.length; peer++) {
            row.append(String.format(Locale.ROOT, " %20s %6.2f", time(millis[peer]), millis[0] / millis[peer]));
        }
        out.println(row);
    }

    private static String time(double millis) {
        return String.format(Locale.ROOT, millis < 10 ? "%.2f" : "%,.0f", millis);
    }
}
