package dev.tarn.formats;

import dev.tarn.formats.FileFormat.Dialect;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of a statement, read one by one. Whatever was not asked for in the end is unknown. */
final class OptionValues {
    private final Map<String, ?> given;
    private final List<String> known = new ArrayList<>();

    OptionValues(Map<String, ?> given) {
        this.given = given;
    }

    @Nullable
    String text(String name) {
        known.add(name);
        Object value = given.get(name);
        return value == null ? null : value.toString();
    }

    String text(String name, String otherwise) {
        String value = text(name);
        return value == null ? otherwise : value;
    }

    @Nullable
    Boolean flag(String name) {
        String value = text(name);
        if (value != null && !Names.same(value, "true") && !Names.same(value, "false")) {
            throw invalid(name, "true or false");
        }
        return value == null ? null : Boolean.valueOf(value);
    }

    boolean flag(String name, boolean otherwise) {
        Boolean value = flag(name);
        return value == null ? otherwise : value;
    }

    @Nullable
    Integer count(String name) {
        String value = text(name);
        if (value != null && !value.matches("\\d{1,9}")) {
            throw invalid(name, "a whole number, 0 or more");
        }
        return value == null ? null : Integer.valueOf(value);
    }

    /** Each argument but the comment is the name of an option. */
    Dialect dialect(String field, String line, String quote, String escape, String comment, String encoding) {
        String quoteMark = character(quote, "\"");
        Dialect dialect = new Dialect(
                delimiter(field, null),
                String.valueOf(delimiter(line, "\n")),
                quoteMark,
                character(escape, quoteMark),
                comment,
                charset(encoding));
        String fields = dialect.delimiter();
        String lines = dialect.ordinaryLines() ? "\r\n" : dialect.lineDelimiter();
        if (fields.contains(lines) || lines.contains(fields) || fields.matches("(?s).*[\r\n].*")) {
            throw invalid(given.containsKey(field) ? field : line, "delimiters of fields and lines that differ");
        }
        for (String mark : List.of(dialect.quote(), dialect.escape())) {
            if (!mark.isEmpty() && (fields + lines).contains(mark)) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The character " + mark + " cannot both quote and delimit",
                        "Give " + quote + " and " + escape + " characters that no delimiter holds.");
            }
        }
        return dialect;
    }

    private @Nullable String delimiter(String name, @Nullable String otherwise) {
        String value = text(name);
        if (value != null && (value.isEmpty() || value.length() > TextScanner.LONGEST_MARK)) {
            throw invalid(name, "1 to " + TextScanner.LONGEST_MARK + " characters");
        }
        return value == null ? otherwise : value;
    }

    String character(String name, String otherwise) {
        String value = text(name, otherwise);
        if (value.length() > 1) {
            throw invalid(name, "one character, or '' for none");
        }
        return value;
    }

    private Charset charset(String name) {
        try {
            return Charset.forName(text(name, "UTF-8"));
        } catch (IllegalArgumentException unknown) {
            throw invalid(name, "the name of an encoding, such as 'windows-1252' or 'GBK'");
        }
    }

    TarnException invalid(String name, String wanted) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                "The option " + name + " cannot be '" + given.get(name) + "'",
                "Give " + wanted + ".");
    }

    void refuseTheRest(String heading) {
        Map<String, Object> unknown = new LinkedHashMap<>(given);
        known.forEach(unknown::remove);
        if (!unknown.isEmpty()) {
            String first = unknown.keySet().iterator().next();
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    heading + ": " + unknown,
                    Spelling.suggest(first, known, "This format takes " + String.join(", ", known) + "."));
        }
    }
}
