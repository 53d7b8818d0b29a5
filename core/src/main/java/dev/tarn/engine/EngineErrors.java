package dev.tarn.engine;

import dev.tarn.types.Conversions;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns DuckDB's failures into Tarn's. */
final class EngineErrors {
    private static final Pattern RAISED = Pattern.compile("([A-Z][A-Za-z ]*?) Error: (.*?)[.!]?$", Pattern.MULTILINE);

    private EngineErrors() {}

    static TarnException cancelled() {
        return new TarnException(ErrorCode.CANCELLED, "The statement was cancelled", "");
    }

    /** The engine's own exception stays as the cause. */
    static TarnException translate(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return FileErrors.translate(message).orElseGet(() -> translate(message)).because(failure);
    }

    private static TarnException translate(String message) {
        Optional<TarnException> carried = CarriedErrors.find(message);
        if (carried.isPresent()) {
            return carried.get();
        }
        if (message.contains("More than one row returned by a subquery")) {
            return new TarnException(
                    ErrorCode.SUBQUERY_ROWS, "Subquery returns more than 1 row", "Aggregate it, or add LIMIT 1.");
        }
        if (message.contains("Correlated IN/ANY/ALL with multiple columns")) {
            return TarnException.unsupported(
                    "IN with several columns, a window function or rand() among them, and a correlated subquery",
                    null,
                    "Use EXISTS.");
        }
        if (message.contains("Max expression depth limit")) {
            return new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query is too deep for the engine, with its views and common tables expanded",
                    "Store a part of it in a table first.");
        }
        if (message.contains("Failure in decode")) {
            return Conversions.notText();
        }
        if (message.contains("max_temp_directory_size")) {
            return new TarnException(
                    ErrorCode.OUT_OF_MEMORY,
                    "The statement outgrew the memory limit, and then the disk that spilled work may take",
                    "Make room on the data directory's disk, raise spill_bytes or the memory limit, or work on fewer rows at once.");
        }
        if (message.contains("NewByteArray error")) {
            return new TarnException(
                    ErrorCode.OUT_OF_MEMORY,
                    "A value is too large to hand over",
                    "Give Java more memory, or select a part of the value.");
        }
        Matcher raised = RAISED.matcher(message);
        return raised.find() ? translate(raised.group(1), raised.group(2)) : translate("", message);
    }

    private static TarnException translate(String kind, String reason) {
        return switch (kind) {
            case "INTERRUPT", "Interrupt" -> cancelled();
            case "Out of Memory" ->
                new TarnException(
                        ErrorCode.OUT_OF_MEMORY,
                        "The statement needs more memory than the limit allows",
                        "Raise the memory limit, or work on fewer rows at once.");
            case "Out of Range", "Conversion" -> ValueErrors.outOfRange(reason);
            case "IO" -> new TarnException(ErrorCode.STORAGE, reason, "Check the disk, its space and its permissions.");
            case "Invalid Input" ->
                ValueErrors.ofArgument(reason)
                        .orElseGet(() -> new TarnException(
                                ErrorCode.INVALID_ARGUMENT, "A value or a file cannot be used" + quoted(reason), ""));
            case "Not implemented" ->
                TarnException.unsupported("This form of query" + quoted(reason), null, "Write it another way.");
            default ->
                new TarnException(
                        ErrorCode.INTERNAL,
                        "The statement could not be run" + quoted(reason),
                        "This is a fault in Tarn; please report the statement.");
        };
    }

    /** For a failure that has no wording of its own here, the engine's is the only clue. */
    private static String quoted(String reason) {
        return " (the engine says: " + reason + ")";
    }
}
