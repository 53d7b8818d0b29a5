package dev.tarn.write;

import dev.tarn.engine.Callbacks;

/** Says where rows go. */
interface Placing {
    /** SQL for the file of a row of the table's columns: NULL if {@code wanted} is false or it has no partition. */
    String fileSql(String wanted, Callbacks callbacks);
}
