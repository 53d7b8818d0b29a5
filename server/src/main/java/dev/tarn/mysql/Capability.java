package dev.tarn.mysql;

/** The flags by which server and client agree on what they speak. */
final class Capability {
    /** MariaDB's clients also take it to mean that the server is not MariaDB. */
    static final int LONG_PASSWORD = 1;

    static final int LONG_FLAG = 1 << 2;
    static final int CONNECT_WITH_DB = 1 << 3;
    static final int LOCAL_FILES = 1 << 7;
    static final int PROTOCOL_41 = 1 << 9;
    static final int SSL = 1 << 11;
    static final int TRANSACTIONS = 1 << 13;
    static final int SECURE_CONNECTION = 1 << 15;
    static final int MULTI_STATEMENTS = 1 << 16;
    static final int MULTI_RESULTS = 1 << 17;
    static final int PLUGIN_AUTH = 1 << 19;
    static final int LONG_AUTH_DATA = 1 << 21;

    /** All that the server offers, but for SSL, which needs a certificate. */
    static final int OFFERED = LONG_PASSWORD
            | LONG_FLAG
            | CONNECT_WITH_DB
            | LOCAL_FILES
            | PROTOCOL_41
            | TRANSACTIONS
            | SECURE_CONNECTION
            | MULTI_STATEMENTS
            | MULTI_RESULTS
            | PLUGIN_AUTH
            | LONG_AUTH_DATA;

    private Capability() {}

    static boolean has(int flags, int capability) {
        return (flags & capability) != 0;
    }
}
