package dev.tarn.formats;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that meet any of the alternatives. Each limits the values of some columns, by their index. */
public record WantedRows(List<Map<Integer, Values>> alternatives) {
    public static final WantedRows ALL = new WantedRows(List.of(Map.of()));

    /** The spans are in order, and hold no NULL. */
    public record Values(boolean orNull, List<Span> spans) {}

    /** An end that is null is open. */
    public record Span(
            @Nullable Object least,
            boolean withLeast,
            @Nullable Object greatest,
            boolean withGreatest) {}
}
