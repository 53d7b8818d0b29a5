package dev.tarn.check;

/** A kind of thing that a check finds, and what to do about it. */
public enum Problem {
    CATALOG(
            "The catalog is damaged",
            "Stop the servers and keep a copy of the catalog. Then run tarn restore, or tarn recover if there are"
                    + " several backends."),
    BACKEND(
            "Backends cannot be read",
            "Mount the disk, or bring the server back. If it is gone for good, run ALTER SYSTEM DROP BACKEND, then"
                    + " ADMIN REBALANCE DISK."),
    LOST_FILE(
            "Files have no good copy",
            "Bring back a backend that holds them, copy them from a backup's tables folder, or truncate their"
                    + " partitions and load those again."),
    BAD_COPY("Copies are missing or damaged, and others are good", "Run ADMIN REPAIR TABLE for each table."),
    ROW_COUNT("Files have other rows than the catalog counts", Problem.REWRITE),
    BOUNDS("Files hold values outside their bounds, so queries may miss rows", Problem.REWRITE),
    FILTER("Bloom filters lack values of their files, so queries may miss rows", Problem.REWRITE),
    ORDER("Files are not sorted by their key", Problem.REWRITE),
    ROUTING("Rows are in the wrong partition or bucket, so queries may miss them", Problem.REWRITE),
    DUPLICATE_KEY("Keys are stored twice", Problem.REWRITE + " Then look at those keys: either row may win."),
    ROLLUP(
            "Rollups differ from their tables",
            "Drop each rollup or materialized view, and add it again. It is made from its table's rows."),
    FEW_COPIES(
            "Files have fewer copies than their tables ask for",
            "Upkeep makes the others once there are backends for them. ADMIN REBALANCE DISK does so now."),
    UNKNOWN_FILE(
            "The catalog does not list these files",
            "Tarn neither reads nor deletes them. Move them away, unless this catalog is older than the files.");

    private static final String REWRITE = "Write each table again from its own rows: SET enable_shortcuts = false;"
            + " INSERT OVERWRITE TABLE t SELECT * FROM t.";

    private final String title;
    private final String advice;

    Problem(String title, String advice) {
        this.title = title;
        this.advice = advice;
    }

    public String title() {
        return title;
    }

    public String advice() {
        return advice;
    }

    /** The other kinds are worth knowing of, and can be seen in a warehouse that is in order. */
    public boolean isDamage() {
        return this != FEW_COPIES && this != UNKNOWN_FILE;
    }
}
