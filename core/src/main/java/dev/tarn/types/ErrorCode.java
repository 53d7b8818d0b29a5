package dev.tarn.types;

/** Every kind of failure, with the number and SQLSTATE that MySQL clients know it by. */
public enum ErrorCode {
    SYNTAX(1064, "42000"),
    UNSUPPORTED(1235, "42000"),
    INVALID_STATEMENT(1105, "HY000"),
    TYPE_MISMATCH(1105, "HY000"),
    INVALID_ARGUMENT(1210, "HY000"),
    INVALID_GROUPING(1055, "42000"),
    COLUMN_COUNT(1136, "21S01"),
    SUBQUERY_ROWS(1242, "21000"),

    UNKNOWN_CATALOG(1049, "42000"),
    UNKNOWN_DATABASE(1049, "42000"),
    UNKNOWN_TABLE(1146, "42S02"),
    UNKNOWN_COLUMN(1054, "42S22"),
    UNKNOWN_PARTITION(1735, "HY000"),
    UNKNOWN_FUNCTION(1305, "42000"),
    UNKNOWN_VARIABLE(1193, "HY000"),
    UNKNOWN_FILE(1017, "HY000"),
    UNKNOWN_BUCKET(1017, "HY000"),
    AMBIGUOUS_NAME(1052, "23000"),
    DUPLICATE_NAME(1060, "42S21"),

    DATABASE_EXISTS(1007, "HY000"),
    TABLE_EXISTS(1050, "42S01"),
    INVALID_DEFINITION(1105, "HY000"),
    INVALID_PROPERTY(1105, "HY000"),
    INVALID_VARIABLE(1231, "42000"),

    INVALID_VALUE(1366, "HY000"),
    OUT_OF_RANGE(1690, "22003"),
    NO_PARTITION(1526, "HY000"),
    INVALID_FILE(1105, "HY000"),

    LOGIN_DENIED(1045, "28000"),
    INVALID_ACCOUNT(1396, "HY000"),
    UNKNOWN_GRANT(1141, "42000"),
    UNKNOWN_CONNECTION(1094, "HY000"),
    TIMED_OUT(3024, "HY000"),
    QUEUE_FULL(1041, "HY000", Kind.RESOURCES),
    ACCESS_DENIED(1142, "42000"),
    READ_ONLY(1036, "HY000"),
    CONFLICT(1213, "40001"),
    CANCELLED(1317, "70100"),
    LIMIT_EXCEEDED(1105, "HY000"),

    EMPTY_STATEMENT(1065, "42000"),
    BAD_PACKET(1835, "HY000"),
    PACKET_TOO_LARGE(1153, "08S01"),
    UNKNOWN_COMMAND(1047, "08S01"),
    UNKNOWN_PREPARED(1243, "HY000"),
    TOO_MANY_PARAMETERS(1390, "HY000"),
    TOO_MANY_PREPARED(1461, "42000"),
    INVALID_TEXT(1300, "HY000"),
    TLS_REQUIRED(3159, "HY000"),
    LOCAL_FILES_OFF(3948, "42000"),
    TOO_MANY_CONNECTIONS(1040, "08004", Kind.RESOURCES),
    OUT_OF_MEMORY(1037, "HY001", Kind.RESOURCES),
    STORAGE(1030, "HY000", Kind.RESOURCES),
    SPARK(1429, "HY000", Kind.RESOURCES),
    DAMAGED(1034, "HY000", Kind.RESOURCES),
    COMMIT_UNKNOWN(1180, "HY000", Kind.RESOURCES),
    INTERNAL(1815, "HY000", Kind.INTERNAL);

    /** Who can put it right. */
    public enum Kind {
        USER,
        RESOURCES,
        INTERNAL
    }

    private final int number;
    private final String sqlState;
    private final Kind kind;

    ErrorCode(int number, String sqlState) {
        this(number, sqlState, Kind.USER);
    }

    ErrorCode(int number, String sqlState, Kind kind) {
        this.number = number;
        this.sqlState = sqlState;
        this.kind = kind;
    }

    public int number() {
        return number;
    }

    public String sqlState() {
        return sqlState;
    }

    public Kind kind() {
        return kind;
    }
}
