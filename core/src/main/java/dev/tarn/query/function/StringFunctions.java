package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Positions and lengths count characters, from 1, except where a description says bytes. */
final class StringFunctions {
    private static final String ASCII = "strlen($s) = length($s)";

    private StringFunctions() {}

    static void define(Entries table) {
        measures(table);
        pieces(table);
        combinations(table);
        changes(table);
    }

    private static void measures(Entries table) {
        table.add("length octet_length(s bytes) int", "The number of bytes.")
                .bind(call -> call.builtIn(call.type(0).isText() ? "strlen" : "octet_length"));
        table.add("char_length character_length(s text) int", "The number of characters.")
                .builtIn("length");
        table.add("bit_length(s text) int", "The number of bits.").sql("8 * strlen($s)");
        table.add("ascii(s text) int", "The first byte, or 0.")
                .sqlWhere(
                        "$s < chr(128)",
                        "ascii($s)",
                        row -> row.text(0).isEmpty() ? 0L : Byte.toUnsignedLong(row.bytes(0)[0]));
        table.add("strcmp(a text, b text) tinyint", "-1, 0 or 1, as `a` sorts before, with or after `b`.")
                .sql("CAST($a > $b AS TINYINT) - CAST($a < $b AS TINYINT)");
    }

    private static void pieces(Entries table) {
        table.add(
                        "substring substr mid(s text, start int) text",
                        "The text from a position, counted from the end if negative; empty for 0.")
                .bind(call -> call.call(
                        "substring",
                        call.argument(0),
                        call.argument(1),
                        new Constant((long) Integer.MAX_VALUE, DataType.INT)));
        table.add("substring substr mid(s text, start int, n int) text").bind(StringFunctions::substring);
        table.add("left strleft(s text, n int) text", "The first n characters.")
                .sql("left($s, CASE WHEN $n < 0 THEN 0 ELSE $n END)", row -> Texts.left(row.text(0), row.integer(1)));
        table.add(
                        "right strright(s text, n int) text",
                        "The last n characters; for a negative n, those from position -n.")
                .sql("CASE WHEN $n < 0 THEN substring($s, -CAST($n AS BIGINT)) ELSE right($s, $n) END");
        table.add(
                        "split_part(s text, separator text, n int) text?",
                        "The nth piece, counted from the end if negative; NULL if there is none, or no separator.")
                // A separator that overlaps itself cuts elsewhere when it is sought from the end.
                .sqlWhere(
                        "$n >= 0 OR length($separator) < 2",
                        "CASE WHEN $n <> 0 AND $separator = '' THEN left($s, 0) WHEN $n <> 0 AND contains($s, $separator) THEN list_extract(string_split($s, $separator), $n) END",
                        row -> Texts.piece(row.text(0), row.text(1), row.integer(2)));
        table.add(
                        "substring_index(s text, separator text, n int) text",
                        "The text before the nth separator; for a negative n, after the nth from the end.")
                .java(row -> Texts.upToSeparator(row.text(0), row.text(1), row.integer(2)));
        table.add("elt(n int, texts text...) text?", "The nth of the texts.")
                .sql("CASE WHEN $n > 0 THEN list_extract([$texts], $n) END");
    }

    private static void combinations(Entries table) {
        table.add("concat(texts text...) text", "The texts joined, or NULL if any is NULL.")
                .bind(call -> call.folded(StringFunctions::joined, call.infix("||")));
        table.add(
                        "concat_ws(separator text, texts text...) text",
                        "The texts that are not NULL, with the separator between.")
                .builtIn();
        table.add("concat_ws(separator text, arrays array...) text").bind(StringFunctions::joinedArrays);
        table.add("repeat(s text, n int) text", "The text n times.")
                .bind(call -> MadeValues.bounded(call, "repeat($s, $n)", "$n", "1e0 * $n * strlen($s)"));
        table.add("space(n int) text", "So many spaces.")
                .bind(call -> MadeValues.bounded(call, "repeat(' ', $n)", "$n", "1e0 * $n"));
        for (String side : List.of("lpad", "rpad")) {
            table.add(
                            side + "(s text, n int, pad text) text?",
                            "The text cut, or filled on the " + (side.equals("lpad") ? "left" : "right")
                                    + ", to n characters.")
                    .bind(call -> MadeValues.bounded(
                            call,
                            "CASE WHEN $n < 0 THEN NULL WHEN $pad = '' AND $n > length($s) THEN '' ELSE " + side
                                    + "($s, $n, $pad) END",
                            "$n",
                            "1e0 * $n + least(strlen($s), strlen($pad), 0)"));
        }
        table.add("append_trailing_char_if_absent(s text, c text) text?", "The text, made to end in the one character.")
                .sql("CASE WHEN length($c) = 1 THEN CASE WHEN ends_with($s, $c) THEN $s ELSE $s || $c END END");
        table.add(
                        "overlay insert(s text, start int, n int, new text) text",
                        "The text with n characters from a position replaced.")
                .sql(
                        "CASE WHEN $n IS NULL OR $new IS NULL THEN NULL WHEN $start < 1 OR $start > length($s) THEN $s"
                                + " ELSE left($s, $start - 1) || $new || CASE WHEN $n < 0 THEN '' ELSE substring($s, CAST($start AS BIGINT) + $n) END END");
        table.add(
                        "sub_replace(s text, new text, offset int) text?",
                        "With n characters, or as many as `new` has, replaced from an offset counted from 0; NULL outside the text.")
                .bind(call -> call.call(
                        "sub_replace",
                        call.argument(0),
                        call.argument(1),
                        call.argument(2),
                        call.call("char_length", call.argument(1))));
        table.add("sub_replace(s text, new text, offset int, n int) text?")
                .sql("CASE WHEN $offset >= 0 AND $offset < length($s) AND $n >= 0"
                        + " THEN left($s, $offset) || $new || substring($s, CAST($offset AS BIGINT) + $n + 1) END");
        table.add("quote(s text) text", "Between single quotes, with nothing escaped.")
                .sql("'''' || $s || ''''");
    }

    private static void changes(Entries table) {
        // The engine changes letters one for one, which is wrong for a few.
        table.add("lower lcase(s text) text", "In lower case.")
                .sqlWhere(
                        "NOT contains($s, 'İ') AND NOT contains($s, 'Σ')",
                        "lower($s)",
                        row -> row.text(0).toLowerCase(Locale.ROOT));
        table.add("upper ucase(s text) text", "In upper case.")
                .sqlWhere(
                        ASCII + " OR NOT regexp_matches($s, '[ßŉǰΐΰևẖ-ẚὐ-ῼﬀ-ﬗ]')",
                        "upper($s)",
                        row -> row.text(0).toUpperCase(Locale.ROOT));
        table.add("initcap(s text) text", "Each word with a capital, and the rest in lower case.")
                .java(row -> Texts.capitalized(row.text(0)));
        // The engine keeps an accent with its letter, where Doris turns every code point.
        table.add("reverse(s text) text", "The characters, or the elements, in reverse order.")
                .sqlWhere(ASCII, "reverse($s)", row -> Texts.reversed(row.text(0)));
        table.add("reverse(a array) a").builtIn("list_reverse");
        table.add("unicode_normalize(s text, form text) text", "In the normal form NFC, NFD, NFKC, NFKD or NFKC_CF.")
                .bind(StringFunctions::normalized);
        trims(table, "trim", "both ends", true, true);
        trims(table, "ltrim", "the start", true, false);
        trims(table, "rtrim", "the end", false, true);
    }

    private static void trims(Entries table, String name, String where, boolean start, boolean end) {
        table.add(name + "(s text) text", "Without spaces, or repeats of the affix, at " + where + ".")
                .sql(name + "($s, ' ')");
        table.add(name + "(s text, affix text) text")
                .sqlWhere(
                        "length($affix) = 1",
                        name + "($s, $affix)",
                        row -> Texts.trimmed(row.text(0), row.text(1), start, end));
        table.add(name + "_in(s text) text", "Without spaces, or any of the characters, at " + where + ".")
                .sql(name + "($s, ' ')");
        table.add(name + "_in(s text, characters text) text").builtIn(name);
    }

    private static Scalar substring(CallSite call) {
        boolean plain =
                call.known(1) instanceof Long start && start > 0 && call.known(2) instanceof Long length && length >= 0;
        return plain
                ? call.builtIn("substring")
                : call.sql(
                        "substring($s, $start, CASE WHEN $start = 0 OR $start < -length($s) OR $n < 0 THEN 0 * $n ELSE $n END)");
    }

    private static Scalar normalized(CallSite call) {
        String form = ((String) call.requireKnown(1)).strip().toUpperCase(Locale.ROOT);
        if (!List.of("NFC", "NFD", "NFKC", "NFKD", "NFKC_CF").contains(form)) {
            throw call.invalid(1, "is '" + form + "'", "Give NFC, NFD, NFKC, NFKD or NFKC_CF.");
        }
        return call.with(List.of(call.argument(0), new Constant(form, DataType.STRING)))
                .java(row -> Texts.normalized(row.text(0), row.text(1)));
    }

    private static Scalar joinedArrays(CallSite call) {
        Scalar none = new Constant(List.of(), DataType.array(DataType.STRING));
        List<Scalar> arrays = call.arguments().stream()
                .skip(1)
                .map(array -> call.call("coalesce", array, none))
                .toList();
        return call.call("array_join", call.functions().scalar("array_concat", arrays), call.argument(0));
    }

    private static String joined(Row row) {
        return IntStream.range(0, row.size()).mapToObj(row::text).collect(Collectors.joining());
    }
}
