package dev.tarn.bench;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** A table of Tarn's time, each peer's time, and Tarn's over each peer's, printed a row at a time. */
final class Figures {
    private final PrintStream out;

    Figures(PrintStream out, String title, List<String> peers) {
        this.out = out;
        StringBuilder header = new StringBuilder(String.format(Locale.ROOT, "%-10s %14s", "", "Tarn ms"));
        peers.forEach(peer -> header.append(String.format(Locale.ROOT, " %20s %6s", peer + " ms", "ratio")));
        out.println(title);
        out.println(header);
    }

    /** Tarn's time comes first. */
    void row(String name, List<Timing> timings) {
        Timing tarn = timings.get(0);
        StringBuilder row = new StringBuilder(String.format(Locale.ROOT, "%-10s %14s", name, tarn));
        for (Timing peer : timings.subList(1, timings.size())) {
            row.append(String.format(Locale.ROOT, " %20s %6.2f", peer, tarn.median() / peer.median()));
        }
        out.println(row);
    }
}
