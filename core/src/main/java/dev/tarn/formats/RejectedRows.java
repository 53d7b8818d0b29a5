package dev.tarn.formats;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;

/** Counts the rows that a load leaves out, and keeps the first of them. They may come in any order, from any thread. */
public final class RejectedRows {
    private static final int MOST_KEPT = 50;
    private static final int LONGEST_SOURCE = 1000;

    /** The reason names the row's place; {@code source} is the row as it was given. */
    public record Row(long number, String reason, String source) {
        public Row {
            source = source.length() > LONGEST_SOURCE ? source.substring(0, LONGEST_SOURCE) + "..." : source;
        }
    }

    private final PriorityQueue<Row> kept =
            new PriorityQueue<>(Comparator.comparingLong(Row::number).reversed());
    private long count;

    /** The row is worded only if it is kept. */
    public synchronized void add(long number, Supplier<Row> row) {
        count++;
        if (kept.size() == MOST_KEPT && number < kept.element().number()) {
            kept.remove();
        }
        if (kept.size() < MOST_KEPT) {
            kept.add(row.get());
        }
    }

    public synchronized long count() {
        return count;
    }

    public synchronized List<Row> first() {
        return kept.stream().sorted(Comparator.comparingLong(Row::number)).toList();
    }
}
