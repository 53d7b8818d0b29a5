package dev.tarn.query.function;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Regular expressions are RE2's, in the engine as in Doris. */
final class SearchFunctions {
    private SearchFunctions() {}

    static void define(Entries table) {
        table.add("starts_with(s text, prefix text) boolean", "Whether the text starts so.")
                .builtIn();
        table.add("ends_with(s text, suffix text) boolean", "Whether the text ends so.")
                .builtIn();
        table.add("instr(s text, part text) int", "The position of the part, or 0.")
                .builtIn();
        table.add("locate position(part text, s text) int", "The position of the part, at or after `start`, or 0.")
                .sql("instr($s, $part)");
        table.add("locate position(part text, s text, start int) int")
                .sql(
                        "CASE WHEN $start < 1 OR $start > greatest(length($s), 1) OR instr(substring($s, $start), $part) = 0"
                                + " THEN 0 * length($s || $part) ELSE instr(substring($s, $start), $part) + $start - 1 END");
        table.add("find_in_set(s text, list text) int", "The place of the text in a list with commas, or 0.")
                .sql("coalesce(list_position(string_split($list, ','), $s), 0 * length($s || $list))");
        table.add("field(value common, list common...) int!", "The place of the value among the others, or 0.")
                .sql("CASE WHEN $value IS NULL THEN 0 ELSE coalesce(list_position([$list], $value), 0) END");
        table.add("count_substrings(s text, part text) int", "How often the part occurs, without overlaps.")
                .sql("(strlen($s) - strlen(replace($s, $part, ''))) // greatest(strlen($part), 1)");
        table.add("count_substrings(s text, part text, start int) int")
                .sql("(strlen(substring($s, $start)) - strlen(replace(substring($s, $start), $part, '')))"
                        + " // greatest(strlen($part), 1) * CAST($start > 0 AS INTEGER)");
        table.add("replace(s text, old text, new text) text", "With every `old` replaced.")
                .builtIn();
        table.add(
                        "translate(s text, old text, new text) text",
                        "With each character of `old` replaced by its match in `new`, or dropped.")
                .builtIn();
        regularExpressions(table);
    }

    private static void regularExpressions(Entries table) {
        table.add(
                        "regexp(s text, pattern text) boolean",
                        "Whether the pattern matches anywhere; also `s REGEXP pattern`.")
                .sql("regexp_matches($s, $pattern, 's')");
        table.add("regexp_count(s text, pattern text) int", "The number of matches that are not empty.")
                .sql("len(list_filter(regexp_extract_all($s, $pattern, 0, 's'), lambda found: found <> ''))");
        table.add(
                        "regexp_extract(s text, pattern text, n int) text?",
                        "The nth group of the first match, or empty text.")
                .bind(call -> call.sql(group(call)));
        table.add(
                        "regexp_extract_or_null(s text, pattern text, n int) text?",
                        "The nth group of the first match, or NULL without a match.")
                .bind(call -> call.sql("CASE WHEN regexp_matches($s, $pattern, 's') THEN " + group(call) + " END"));
        table.add(
                        "regexp_extract_all(s text, pattern text) text",
                        "The first group of every match, written as `['a','b']`, or empty text.")
                // The added group is the first only in a pattern that has none, and it is always empty.
                .sql("CASE WHEN $s || $pattern IS NOT NULL THEN coalesce('[''' || list_aggregate(list_filter("
                        + "regexp_extract_all($s, '(?:' || $pattern || ')()', 1, 's'), lambda found: found <> ''),"
                        + " 'string_agg', ''',''') || ''']', '') END");
        table.add(
                        "regexp_replace(s text, pattern text, new text) text",
                        "With every match replaced; `\\1` in `new` is the first group.")
                .sql("regexp_replace($s, $pattern, $new, 'gs')");
        table.add("regexp_replace_one(s text, pattern text, new text) text", "With the first match replaced.")
                .sql("regexp_replace($s, $pattern, $new, 's')");
    }

    /** The engine's regexp_extract takes only a constant group from 0 to 9. */
    private static String group(CallSite call) {
        if (call.known(2) instanceof Long group && group >= 0 && group <= 9) {
            return "regexp_extract($s, $pattern, $n, 's')";
        }
        return IntStream.rangeClosed(0, 9)
                .mapToObj(group -> " WHEN $n = " + group + " THEN regexp_extract($s, $pattern, " + group + ", 's')")
                .collect(Collectors.joining(
                        "",
                        "CASE WHEN $s || $pattern IS NULL THEN NULL WHEN $n < 0 THEN ''",
                        " WHEN $n > 9 THEN coalesce(regexp_extract_all($s, $pattern, $n, 's')[1], '') END"));
    }
}
