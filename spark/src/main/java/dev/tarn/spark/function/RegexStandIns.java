package dev.tarn.spark.function;

import com.google.common.base.Strings;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tarn.query.function.Row;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Regular expressions by RE2/J. Spark's own are Java's, which read some patterns differently, and backtrack. */
final class RegexStandIns {
    private static final Cache<String, Pattern> COMPILED =
            CacheBuilder.newBuilder().maximumSize(200).build();

    private RegexStandIns() {}

    static void define(Map<String, StandIns.Body> table) {
        table.put("regexp", (row, call) -> acrossLines(row.text(1), row.text(0)).find());
        table.put(
                "multi_match_any",
                (row, call) -> row.list(1).stream()
                                .anyMatch(pattern -> pattern != null
                                        && acrossLines((String) pattern, row.text(0))
                                                .find())
                        ? 1L
                        : 0L);
        table.put(
                "regexp_count",
                (row, call) -> all(acrossLines(row.text(1), row.text(0)), row.text(0), 0)
                        .count());
        table.put("regexp_extract", (row, call) -> Objects.requireNonNullElse(group(row), ""));
        table.put("regexp_extract_or_null", (row, call) -> group(row));
        table.put("regexp_extract_all", (row, call) -> {
            StringJoiner groups = new StringJoiner("','", "['", "']").setEmptyValue("");
            all(matcher(row.text(1), row.text(0)), row.text(0), 1).forEach(groups::add);
            return groups.toString();
        });
        table.put("regexp_replace", (row, call) -> replaced(row, Integer.MAX_VALUE));
        table.put("regexp_replace_one", (row, call) -> replaced(row, 1));
        table.put("split_by_regexp", (row, call) -> pieces(row));
    }

    private static Matcher acrossLines(String pattern, String text) {
        return matcher("(?s)" + pattern, text);
    }

    private static Matcher matcher(String pattern, String text) {
        try {
            return COMPILED.asMap().computeIfAbsent(pattern, Pattern::compile).matcher(text);
        } catch (PatternSyntaxException malformed) {
            throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "A regular expression is not valid: " + malformed.getDescription(),
                            "Write it in RE2's syntax. Look-around and back references need SET enable_extended_regex = true.")
                    .because(malformed);
        }
    }

    /** Null where nothing matches. */
    private static @Nullable String group(Row row) {
        Matcher matcher = matcher(row.text(1), row.text(0));
        long group = row.integer(2);
        return matcher.find() ? group(matcher, group) : null;
    }

    private static String group(Matcher found, long group) {
        return group < 0 || group > found.groupCount() ? "" : Strings.nullToEmpty(found.group((int) group));
    }

    /** That group of each match, where it is not empty. */
    private static Stream<String> all(Matcher matcher, String text, int group) {
        List<String> found = new ArrayList<>();
        int at = 0;
        while (at <= text.length() && matcher.find(at)) {
            found.add(group(matcher, group));
            at = matcher.end() > matcher.start() ? matcher.end() : after(text, matcher.end());
        }
        return found.stream().filter(part -> !part.isEmpty());
    }

    private static int after(String text, int at) {
        return at < text.length() ? text.offsetByCodePoints(at, 1) : at + 1;
    }

    /** As in RE2, an empty match directly after another match does not count. */
    private static String replaced(Row row, int most) {
        String text = row.text(0);
        Matcher matcher = acrossLines(row.text(1), text);
        boolean lenient = Names.fold(row.text(3)).contains("ignore_invalid_escape");
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int count = 0;
        int at = 0;
        while (count < most && at <= text.length() && matcher.find(at)) {
            if (count == 0 || matcher.end() > copied) {
                result.append(text, copied, matcher.start()).append(rewritten(row.text(2), matcher, lenient));
                copied = matcher.end();
                count++;
            }
            at = matcher.end() > matcher.start() ? matcher.end() : after(text, matcher.end());
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static String rewritten(String replacement, Matcher found, boolean lenient) {
        StringBuilder result = new StringBuilder();
        int at = 0;
        for (int mark = replacement.indexOf('\\'); mark >= 0; mark = replacement.indexOf('\\', at)) {
            result.append(replacement, at, mark);
            char next = mark + 1 < replacement.length() ? replacement.charAt(mark + 1) : ' ';
            boolean digit = next >= '0' && next <= '9';
            if (digit ? next - '0' > found.groupCount() : next != '\\' && !lenient) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "A backslash in the replacement stands before neither a group's number nor a backslash",
                        "Double it, or give the option ignore_invalid_escape.");
            }
            result.append(digit ? group(found, next - '0') : next == '\\' ? "\\" : "");
            at = mark + (digit || next == '\\' ? 2 : 1);
        }
        return result.append(replacement, at, replacement.length()).toString();
    }

    private static List<String> pieces(Row row) {
        String text = row.text(0);
        long most = row.integer(2) == 0 ? Long.MAX_VALUE : row.integer(2);
        List<String> pieces = new ArrayList<>();
        int at = 0;
        if (row.text(1).isEmpty()) {
            for (; at < text.length(); at += pieces.get(pieces.size() - 1).length()) {
                pieces.add(text.substring(at, pieces.size() + 1 < most ? after(text, at) : text.length()));
            }
            return pieces;
        }
        Matcher matcher = acrossLines(row.text(1), text);
        while (pieces.size() + 1 < most && matcher.find(at) && matcher.end() > matcher.start()) {
            pieces.add(text.substring(at, matcher.start()));
            at = matcher.end();
        }
        pieces.add(text.substring(at));
        return pieces;
    }
}
