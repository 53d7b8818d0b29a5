package dev.tarn.query.usage;

/** Each way in which a statement does less than read all rows of its tables' files and compute its plan. */
public enum Shortcut {
    PARTITION_PRUNING("left out a partition"),
    BUCKET_PRUNING("left out a file by its buckets"),
    BOUNDS_PRUNING("left out a file by a column's least and greatest value"),
    KEY_PRUNING("left out a file by its range of short keys"),
    FILTER_PRUNING("left out a file by its Bloom filter"),
    ROLLUP("read a rollup in place of its table"),
    MATERIALIZED_VIEW("read a materialized view in place of its table"),
    HOT_COPY("read a hot copy"),
    HOT_COPY_BEHIND("made up for a hot copy that lacked files or held deleted rows"),
    KEY_LOOKUP("found their rows by key, without the engine"),
    KNOWN_TOTALS("took counts or extremes from the catalog"),
    KEY_SLICES("grouped one range of keys at a time"),
    EARLY_GROUPING("grouped a side of an outer join before the join"),
    PARTIAL_MERGE("merged only the keys that smaller runs hold"),
    DECIMAL_BOUNDS("sized DECIMAL arithmetic by a column's bounds"),
    PLAN_CACHE("used a kept plan"),
    RESULT_CACHE("were answered by a kept result");

    private final String deed;

    Shortcut(String deed) {
        this.deed = deed;
    }

    /** Words to follow "Statements that". */
    public String deed() {
        return deed;
    }
}
