package dev.tarn.catalog;

/** Paths within a backend. They are made of ids, so any table name is safe and a rename moves nothing. */
final class Layout {
    static final String TABLES = "tables";

    private Layout() {}

    static String table(long tableId) {
        return TABLES + "/" + tableId;
    }

    static String folder(long tableId, long folderId) {
        return table(tableId) + "/" + Long.toHexString(folderId);
    }
}
