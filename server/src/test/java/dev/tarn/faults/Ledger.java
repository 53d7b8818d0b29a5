package dev.tarn.faults;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.Random;

/** The rows that one writer has in one table, as each key's number of rows and sum of values. It never changes. */
final class Ledger {
    static final int KEYS = 10_000;
    static final int KEYS_PER_BAND = 500;

    /** Each has a rollup, and takes its rows as (writer, band, k, v). */
    enum Table {
        EVENTS,
        LATEST,
        TOTALS;

        static final ImmutableList<Table> ALL = ImmutableList.copyOf(values());

        static Table any(Random random) {
            return ALL.get(random.nextInt(ALL.size()));
        }
    }

    /** The keys from one to before another. */
    record Range(int from, int to) {
        static final Range ALL = new Range(0, KEYS);

        String condition() {
            return "k >= " + from + " AND k < " + to;
        }
    }

    private final Table table;
    private final int[] counts;
    private final long[] sums;

    Ledger(Table table) {
        this(table, new int[KEYS], new long[KEYS]);
    }

    private Ledger(Table table, int[] counts, long[] sums) {
        this.table = table;
        this.counts = counts;
        this.sums = sums;
    }

    Table table() {
        return table;
    }

    /** Each key gets a row whose value is the stamp plus the key. */
    Ledger insert(Range keys, long stamp) {
        Ledger next = copy();
        for (int k = keys.from(); k < keys.to(); k++) {
            next.counts[k] = table == Table.EVENTS ? counts[k] + 1 : 1;
            next.sums[k] = (table == Table.LATEST ? 0 : sums[k]) + stamp + k;
        }
        return next;
    }

    Ledger add(Range keys, long amount) {
        Ledger next = copy();
        for (int k = keys.from(); k < keys.to(); k++) {
            next.sums[k] += counts[k] * amount;
        }
        return next;
    }

    Ledger delete(Range keys) {
        Ledger next = copy();
        Arrays.fill(next.counts, keys.from(), keys.to(), 0);
        Arrays.fill(next.sums, keys.from(), keys.to(), 0);
        return next;
    }

    /** The answer to {@link #digestSql}. */
    String digest(Range keys) {
        long rows = 0;
        long weighted = 0;
        for (int k = keys.from(); k < keys.to(); k++) {
            rows += counts[k];
            weighted += (k + 1) * sums[k];
        }
        return table + " " + rows + " " + weighted;
    }

    String digestSql(int writer, Range keys) {
        return "SELECT '%1$s', count(*), coalesce(sum((k + 1) * v), 0) FROM %1$s WHERE writer = %2$d AND %3$s"
                .formatted(table, writer, keys.condition());
    }

    /** The answer to {@link #totalSql}, which a rollup can give. */
    String total() {
        return table + " total 0 " + Arrays.stream(sums).sum();
    }

    String totalSql(int writer) {
        return "SELECT '%1$s total', 0, coalesce(sum(v), 0) FROM %1$s WHERE writer = %2$d".formatted(table, writer);
    }

    /** The rows of one key in a table that has at most one. */
    String[] valueOf(int key) {
        return counts[key] == 0 ? new String[0] : new String[] {Long.toString(sums[key])};
    }

    private Ledger copy() {
        return new Ledger(table, counts.clone(), sums.clone());
    }
}
