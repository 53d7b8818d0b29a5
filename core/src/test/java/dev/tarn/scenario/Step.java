package dev.tarn.scenario;

import java.util.List;
import java.util.regex.Pattern;

/** A statement without its semicolon, the line that it starts on, and what must come of it. */
public record Step(int line, String sql, List<String> rows, List<String> contained, List<String> errors) {
    private static final Pattern EXPLAIN = Pattern.compile("\\s*EXPLAIN\\b", Pattern.CASE_INSENSITIVE);

    boolean showsPlan() {
        return EXPLAIN.matcher(sql).lookingAt();
    }

    Step withAnyResult() {
        return new Step(line, sql, List.of(), List.of(), errors);
    }
}
