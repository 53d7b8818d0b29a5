package dev.tarn.query.function;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import dev.tarn.types.DataType;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.codec.language.Soundex;

/** Finds and replaces plain text. */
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
                .bind(call -> MadeValues.replacing(call, "replace($s, $old, $new)"));
        table.add(
                        "translate(s text, old text, new text) text",
                        "With each character of `old` replaced by its match in `new`, or dropped.")
                .builtIn();
        table.add(
                        "replace_empty(s text, old text, new text) text",
                        "As `replace`, but empty text occurs around every character.")
                .sql(
                        "CASE WHEN $old = '' THEN $new || array_to_string(list_transform(regexp_extract_all($s, '(?s).'), lambda c: c || $new), '')"
                                + " ELSE replace($s, $old, $new) END");
        several(table);
        table.add(
                        "ngram_search(s text, pattern text, n int) double",
                        "How alike the sets of their runs of n bytes are, from 0 to 1.")
                .bind(call -> {
                    call.requireBetween(2, 1, Integer.MAX_VALUE);
                    return call.java(row -> likeness(runs(row, 0), runs(row, 1)));
                });
        table.add("soundex(s text) text", "The American Soundex code of ASCII text.")
                .checked(SearchFunctions::soundex);
    }

    private static void several(Entries table) {
        table.add("multi_search_all_positions(s text, parts array) array", "The position of each part, in bytes, or 0.")
                .bind(
                        call -> call.withElements(1, DataType.STRING)
                                .returning(DataType.array(DataType.INT))
                                .sql(
                                        "CASE WHEN $s IS NOT NULL THEN list_transform($parts, lambda sought:"
                                                + " CASE WHEN contains($s, sought) THEN strlen(left($s, instr($s, sought) - 1)) + 1 ELSE 0 END) END"));
        table.add(
                        "multi_match_any(s text, patterns array) tinyint",
                        "1 if any of the regular expressions matches, or else 0.")
                .bind(
                        call -> call.withElements(1, DataType.STRING)
                                .sql(
                                        "CASE WHEN $s IS NOT NULL THEN len(list_filter($patterns, lambda sought: regexp_matches($s, sought, 's'))) > 0 END"));
    }

    private static Set<ByteBuffer> runs(Row row, int index) {
        byte[] text = row.bytes(index);
        int length = (int) row.integer(2);
        return IntStream.rangeClosed(0, text.length - length)
                .mapToObj(start -> ByteBuffer.wrap(text, start, length))
                .collect(Collectors.toSet());
    }

    private static double likeness(Set<ByteBuffer> left, Set<ByteBuffer> right) {
        return left.isEmpty() ? 0 : 2.0 * Sets.intersection(left, right).size() / (left.size() + right.size());
    }

    /** What follows a complete code is not read, so it may be any text. */
    private static String soundex(Row row, CallSite call) {
        String text = row.text(0);
        int foreign = CharMatcher.ascii().negate().indexIn(text);
        String code = Soundex.US_ENGLISH.soundex(foreign < 0 ? text : text.substring(0, foreign));
        if (foreign >= 0 && (code.isEmpty() || code.endsWith("0"))) {
            throw call.invalid(0, "is not ASCII", "Soundex knows only English letters.");
        }
        return code;
    }
}
