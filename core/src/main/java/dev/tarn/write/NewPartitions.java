package dev.tarn.write;

/** What a write to an AUTO table does with a row that has no partition. */
public enum NewPartitions {
    MADE,
    /** The row is rejected, as in any other table. That is for a write that names its partitions. */
    NOT_MADE,
    /** The write fails even if it is lenient. That is for INSERT OVERWRITE, unless the session allows new ones. */
    REFUSED
}
