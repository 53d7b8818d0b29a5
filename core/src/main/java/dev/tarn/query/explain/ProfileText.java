package dev.tarn.query.explain;

import dev.tarn.engine.Profile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The lines that EXPLAIN ANALYZE adds: the operators in the order that the engine chose, with their times. */
public final class ProfileText {
    private ProfileText() {}

    public static List<String> lines(Duration planning, Duration running, Profile top) {
        List<String> lines = new ArrayList<>(
                List.of("", "Planning time: " + millis(planning), "Execution time: " + millis(running)));
        add(top, "  ", lines);
        return lines;
    }

    private static void add(Profile step, String indent, List<String> lines) {
        lines.add(
                indent + step.operator().replace('_', ' ') + ": rows=" + step.rows() + ", time=" + millis(step.time()));
        step.inputs().forEach(input -> add(input, indent + "  ", lines));
    }

    private static String millis(Duration time) {
        return String.format(Locale.ROOT, "%.2f ms", time.toNanos() / 1e6);
    }
}
