package dev.tarn.catalog.hive;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import org.jspecify.annotations.Nullable;

/** A refusal that also says which of Hive's exceptions stands for it. */
public final class HiveException extends TarnException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        NO_SUCH_OBJECT,
        ALREADY_EXISTS,
        INVALID_OBJECT,
        INVALID_OPERATION,
        OTHER
    }

    private final Kind kind;

    private HiveException(Kind kind, ErrorCode code, String reason, String fix) {
        super(code, reason, fix);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public static HiveException missing(DatabaseName name) {
        return missing(ErrorCode.UNKNOWN_DATABASE, "Database " + name);
    }

    public static HiveException missing(HiveName table) {
        return missing(ErrorCode.UNKNOWN_TABLE, "Table " + table);
    }

    public static HiveException missing(ErrorCode code, String what) {
        return new HiveException(Kind.NO_SUCH_OBJECT, code, what + " does not exist", "");
    }

    static HiveException exists(ErrorCode code, String what) {
        return new HiveException(Kind.ALREADY_EXISTS, code, what + " already exists", "");
    }

    public static HiveException invalid(String reason, String fix) {
        return new HiveException(Kind.INVALID_OBJECT, ErrorCode.INVALID_DEFINITION, reason, fix);
    }

    public static HiveException refused(String reason, String fix) {
        return new HiveException(Kind.INVALID_OPERATION, ErrorCode.INVALID_STATEMENT, reason, fix);
    }

    public static HiveException other(String reason, String fix) {
        return new HiveException(Kind.OTHER, ErrorCode.INVALID_ARGUMENT, reason, fix);
    }

    /** A failed compare-and-swap, which has the code CONFLICT. Iceberg's clients look for these words. */
    static HiveException modified(String key, @Nullable String found, String expected) {
        String reason = "The table has been modified. The parameter value for key '%s' is '%s', not '%s'";
        return new HiveException(
                Kind.OTHER, ErrorCode.CONFLICT, reason.formatted(key, found, expected), "Read it again.");
    }

    /** The same refusal as another of Hive's exceptions, which differ from call to call. */
    public HiveException as(Kind other) {
        return new HiveException(other, code(), reason(), fix());
    }
}
