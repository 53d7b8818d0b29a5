package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Patterns that RE2 refuses, for which Java backtracks. Its work on one text is bounded, since it cannot be cancelled. */
final class ExtendedRegex {
    /** Look-around, an atomic group, a back reference or a possessive repeat; in a syntax that both libraries read. */
    private static final String MARK = "(?s)^(?:\\\\.|[^\\\\])*?(?:\\(\\?<?[=!>]|\\\\[1-9]|[*+?}]\\+)";

    private static final Pattern MARKED = Pattern.compile("\\\\[^1-9]|(\\(\\?<?[=!>]|\\\\[1-9]|[*+?}]\\+)");
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:([a-z]+):]");
    private static final long SPARE_STEPS = 10_000_000;
    private static final long STEPS_PER_CHARACTER = 1000;

    private ExtendedRegex() {}

    /** The body for a pattern that needs it, if the session allows that, and else the template. */
    static Scalar or(CallSite call, String template, Row.Body body) {
        if (!call.context().settings().extendedRegex()) {
            return call.sql(template);
        }
        if (call.known(1) instanceof String pattern) {
            return MARKED.matcher(pattern).results().anyMatch(found -> found.group(1) != null)
                    ? call.java(body)
                    : call.sql(template);
        }
        // The engine compiles a pattern that it can fold, even in a branch that is not taken.
        String plain = "NOT regexp_matches($pattern, " + EngineSql.text(MARK) + ")";
        return call.sqlWhere(plain, template.replace("$pattern", "CASE WHEN " + plain + " THEN $pattern END"), body);
    }

    static @Nullable Object matches(Row row) {
        return search(row, Matcher::find);
    }

    static @Nullable Object group(Row row) {
        long group = row.integer(2);
        return search(
                row,
                matcher -> group >= 0 && group <= matcher.groupCount() && matcher.find()
                        ? Objects.requireNonNullElse(matcher.group((int) group), "")
                        : null);
    }

    static @Nullable Object firstGroups(Row row) {
        return search(row, matcher -> {
            StringJoiner groups = new StringJoiner("','", "['", "']").setEmptyValue("");
            if (matcher.groupCount() > 0) {
                matcher.results()
                        .map(found -> found.group(1))
                        .filter(Objects::nonNull)
                        .forEach(groups::add);
            }
            return groups.toString();
        });
    }

    private static @Nullable Object search(Row row, Function<Matcher, @Nullable Object> search) {
        String pattern = NAMED_CLASS.matcher(row.text(1)).replaceAll(name -> "\\\\p{" + javaClass(name.group(1)) + "}");
        try {
            return search.apply(Pattern.compile(pattern, Pattern.DOTALL).matcher(new Metered(row.text(0))));
        } catch (PatternSyntaxException malformed) {
            throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT, "Invalid regex pattern: " + malformed.getDescription(), "")
                    .because(malformed);
        } catch (StackOverflowError deep) {
            throw tooHard();
        }
    }

    private static String javaClass(String name) {
        return name.equals("xdigit") ? "XDigit" : Texts.capitalized(name);
    }

    private static TarnException tooHard() {
        return new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                "The regular expression takes too many steps on one text",
                "Write it without look-around and back references, or without repeats inside repeats.");
    }

    private static final class Metered implements CharSequence {
        private final String text;
        private long stepsLeft;

        Metered(String text) {
            this.text = text;
            stepsLeft = SPARE_STEPS + STEPS_PER_CHARACTER * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--stepsLeft < 0) {
                throw tooHard();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
