package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Regular expressions are RE2's, in the engine as in Doris. A dot matches a line break too, except in the functions that
 * extract.
 */
final class RegexFunctions {
    /** An escape, a class, or else the parenthesis that opens a group. */
    private static final Pattern PART = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|\\z)|\\\\.|\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|(\\((?:(?!\\?)|\\?P?<\\w))",
            Pattern.DOTALL);

    private RegexFunctions() {}

    static void define(Entries table) {
        table.add(
                        "regexp(s text, pattern text) boolean",
                        "Whether the pattern matches anywhere; also `s REGEXP pattern`.")
                .bind(call -> ExtendedRegex.or(call, "regexp_matches($s, $pattern, 's')", ExtendedRegex::matches));
        table.add("regexp_count(s text, pattern text) int", "The number of matches that are not empty.")
                .sql("len(list_filter(regexp_extract_all($s, $pattern, 0, 's'), lambda found: found <> ''))");
        extractions(table);
        table.add(
                        "regexp_replace(s text, pattern text, new text, options text=) text",
                        "With every match replaced; `\\1` in `new` is the first group. The option `ignore_invalid_escape` lets a backslash stand before anything.")
                .bind(call -> replace(call, "gs"));
        table.add(
                        "regexp_replace_one(s text, pattern text, new text, options text=) text",
                        "With the first match replaced.")
                .bind(call -> replace(call, "s"));
        table.add(
                        "split_by_regexp regexp_split_to_array(s text, pattern text, most bigint=0) array",
                        "The pieces between the matches, up to the first empty match; the characters for an empty pattern.")
                .bind(RegexFunctions::split);
    }

    private static void extractions(Entries table) {
        table.add(
                        "regexp_extract(s text, pattern text, n int) text?",
                        "The nth group of the first match, or empty text.")
                .bind(call -> ExtendedRegex.or(
                        call, group(call), row -> Objects.requireNonNullElse(ExtendedRegex.group(row), "")));
        table.add(
                        "regexp_extract_or_null(s text, pattern text, n int) text?",
                        "The nth group of the first match, or NULL if there is none.")
                .bind(call -> call.call(
                        "if",
                        hasGroup(call),
                        ExtendedRegex.or(
                                call,
                                "CASE WHEN regexp_matches($s, $pattern) THEN " + group(call) + " END",
                                ExtendedRegex::group),
                        new Constant(null, DataType.STRING)));
        // The added group is the first only in a pattern that has none, and it is always empty.
        String all = "CASE WHEN $s || $pattern IS NOT NULL THEN coalesce('[''' || list_aggregate(list_filter("
                + "regexp_extract_all($s, '(?:' || $pattern || ')()', 1), lambda found: found <> ''),"
                + " 'string_agg', ''',''') || ''']', '') END";
        table.add(
                        "regexp_extract_all(s text, pattern text) text",
                        "The first group of every match, written as `['a','b']`, or empty text.")
                .bind(call -> ExtendedRegex.or(call, all, ExtendedRegex::firstGroups));
    }

    /** The engine's regexp_extract takes only a constant group from 0 to 9. */
    private static String group(CallSite call) {
        if (call.known(2) instanceof Long group && group >= 0 && group <= 9) {
            return "regexp_extract($s, $pattern, $n)";
        }
        return IntStream.rangeClosed(0, 9)
                .mapToObj(group -> " WHEN $n = " + group + " THEN regexp_extract($s, $pattern, " + group + ")")
                .collect(Collectors.joining(
                        "",
                        "CASE WHEN $s || $pattern IS NULL THEN NULL WHEN $n < 0 THEN ''",
                        " WHEN $n > 9 THEN coalesce(try(regexp_extract_all($s, $pattern, $n)[1]), '') END"));
    }

    private static Scalar hasGroup(CallSite call) {
        return call.with(call.arguments().subList(1, 3))
                .returning(DataType.BOOLEAN)
                .java(row -> row.integer(1) >= 0
                        && row.integer(1)
                                <= PART.matcher(row.text(0))
                                        .results()
                                        .filter(part -> part.group(1) != null)
                                        .count());
    }

    private static Scalar replace(CallSite call, String flags) {
        boolean lenient = Names.fold((String) call.requireKnown(3)).contains("ignore_invalid_escape");
        String replacement = lenient ? "regexp_replace($new, '(\\\\[\\\\0-9])|\\\\(.?)', '\\1\\2', 'gs')" : "$new";
        String sql = "regexp_replace($s, $pattern, " + replacement + ", '" + flags + "')";
        return flags.contains("g") ? MadeValues.replacing(call, sql) : call.sql(sql);
    }

    /** The engine cuts at every match, so what lies past the last wanted cut is taken from the text again. */
    private static Scalar split(CallSite call) {
        long most = call.requireBetween(2, 0, Long.MAX_VALUE);
        String pieces =
                "CASE WHEN $pattern = '' THEN string_split($s, '') ELSE string_split_regex($s, $pattern, 's') END";
        String cuts = "CASE WHEN $pattern = '' THEN [] ELSE regexp_extract_all($s, $pattern, 0, 's') END";
        String count = "least(len(pieces), list_position(cuts, ''), " + (most == 0 ? "NULL" : most) + ") - 1";
        String cut =
                "list_append(pieces[:kept], substring($s, 1 + coalesce(length(array_to_string(pieces[:kept] || cuts[:kept], '')), 0)))";
        return call.returning(DataType.array(DataType.STRING))
                .sql("CASE WHEN $s || $pattern = '' THEN [] WHEN $s || $pattern IS NOT NULL THEN "
                        + EngineSql.let(
                                List.of("pieces", "cuts"),
                                List.of(pieces, cuts),
                                EngineSql.let(List.of("kept"), List.of(count), cut))
                        + " END");
    }
}
