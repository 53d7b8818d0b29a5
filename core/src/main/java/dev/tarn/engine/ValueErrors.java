package dev.tarn.engine;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords what the engine says of a value that it cannot compute with. */
final class ValueErrors {
    private static final String WIDEN = "Cast the operands to a wider type.";
    private static final Pattern ARITHMETIC = Pattern.compile(
            "Overflow in (add|subtract|multiplication|division)\\w* of (\\w+)(?:\\(\\d+\\))? \\((.*?)\\)");
    private static final Pattern CAST = Pattern.compile("value \"?(-?\\d[\\d.e+-]*)");
    private static final Pattern DATE = Pattern.compile("(?i)\\b(date|timestamp|interval)\\b");
    private static final Map<String, String> INTEGERS =
            Map.of("INT8", "tinyint", "INT16", "smallint", "INT32", "int", "INT64", "bigint", "INT128", "largeint");

    /** RE2's complaints, which the engine passes on bare, and what each means. */
    private static final Map<String, String> PATTERN_FAULTS = Map.of(
            "missing )",
            "a ( is never closed",
            "unexpected )",
            "a ) closes nothing",
            "missing ]",
            "a [ is never closed",
            "trailing \\",
            "it ends in a backslash",
            "invalid escape sequence",
            "it has an unknown escape, or a back-reference",
            "invalid character class",
            "it has a wrong class or range of characters",
            "repetition",
            "it has a wrong repetition",
            "invalid perl operator",
            "it has a lookaround or another unknown group",
            "invalid named capture",
            "it has a wrong group name",
            "pattern too large",
            "it is too large");

    private record Fault(Pattern sign, String reason, String fix) {}

    private static final List<Fault> ARGUMENT_FAULTS = List.of(
            new Fault(
                    Pattern.compile("^Invalid replacement string"),
                    "A backslash in the replacement stands before neither a backslash nor the number of a group",
                    "Double it, or add the option 'ignore_invalid_escape'."),
            new Fault(
                    Pattern.compile(
                            "(?i)^argument (index|with name|not found)|type specifier|format (string|specifier)|precision not allowed"),
                    "The pattern of format does not fit its values",
                    "Give it one {} for each value, with a form such as {:.2f} that suits the value's type."),
            new Fault(
                    Pattern.compile("^Failed to decode string .* URL"),
                    "The escapes given to url_decode do not spell UTF-8 text",
                    "Filter such rows out first."));

    private ValueErrors() {}

    static TarnException outOfRange(String message) {
        Matcher arithmetic = ARITHMETIC.matcher(message);
        if (arithmetic.find()) {
            String type = INTEGERS.get(arithmetic.group(2));
            // The engine shows a DECIMAL's operands without their points.
            return range(
                    type == null
                            ? "The result of DECIMAL arithmetic is out of range: it needs more than 38 digits"
                            : "The result of " + arithmetic.group(3) + " is out of range for " + type,
                    type == null
                            ? "Cast the operands to a smaller scale or to DOUBLE, or SET enable_decimal256 = true."
                            : WIDEN);
        }
        if (DATE.matcher(message).find()) {
            return range("A computed date is out of range", "Dates run from 0000-01-01 to 9999-12-31.");
        }
        Matcher cast = CAST.matcher(message);
        return range(
                cast.find()
                        ? "The value " + cast.group(1) + " is out of range for the type that it must have here"
                        : "A computed value is out of range for its type",
                WIDEN);
    }

    static Optional<TarnException> ofArgument(String message) {
        return PATTERN_FAULTS.entrySet().stream()
                .filter(fault -> message.contains(fault.getKey()))
                .map(Map.Entry::getValue)
                .sorted()
                .findFirst()
                .map(
                        fault -> new TarnException(
                                ErrorCode.INVALID_ARGUMENT,
                                "A regular expression is not valid: " + fault,
                                "Write it in RE2's syntax. Look-around and back references need SET enable_extended_regex = true."))
                .or(() -> ARGUMENT_FAULTS.stream()
                        .filter(fault -> fault.sign().matcher(message).find())
                        .findFirst()
                        .map(fault -> new TarnException(ErrorCode.INVALID_ARGUMENT, fault.reason(), fault.fix())));
    }

    private static TarnException range(String reason, String fix) {
        return new TarnException(ErrorCode.OUT_OF_RANGE, reason, fix);
    }
}
