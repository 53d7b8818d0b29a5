package dev.tarn.types;

import org.jspecify.annotations.Nullable;

/** A failure that names its cause, its place and its fix: "Cause (line 1, column 8). Fix." */
public class TarnException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final String reason;
    private final transient @Nullable Position position;
    private final String fix;

    /** The reason has no closing full stop; the fix is whole sentences, or empty. */
    public TarnException(ErrorCode code, String reason, @Nullable Position position, String fix) {
        super(reason + (position == null ? "" : " (" + position + ")") + "." + (fix.isEmpty() ? "" : " " + fix));
        this.code = code;
        this.reason = reason;
        this.position = position;
        this.fix = fix;
    }

    public TarnException(ErrorCode code, String reason, String fix) {
        this(code, reason, null, fix);
    }

    public static TarnException unsupported(String feature, @Nullable Position position, String fix) {
        return new TarnException(ErrorCode.UNSUPPORTED, feature + " is not supported", position, fix);
    }

    public static TarnException outOfHeap() {
        return new TarnException(
                ErrorCode.OUT_OF_MEMORY,
                "The statement needs more memory than the server has",
                "Send less at once, or raise --memory-limit.");
    }

    /** The same failure at this place, unless it has one already. */
    public TarnException at(Position place) {
        return position != null ? this : new TarnException(code, reason, place, fix).because(this);
    }

    public TarnException because(Throwable cause) {
        initCause(cause);
        return this;
    }

    public ErrorCode code() {
        return code;
    }

    public String reason() {
        return reason;
    }

    public @Nullable Position position() {
        return position;
    }

    public String fix() {
        return fix;
    }
}
