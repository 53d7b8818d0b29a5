package dev.tarn.spark.scalar;

import dev.tarn.query.function.JavaBody;
import dev.tarn.spark.sql.SparkSql;

/** Text, its encodings and its digests. */
final class TextTemplates {
    private static final String DASHED = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){4}[0-9a-fA-F]{8}";

    private TextTemplates() {}

    static void define(Templates table) {
        measures(table);
        pieces(table);
        combinations(table);
        searches(table);
        encodings(table);
        table.add(
                "lower upper",
                call -> call.sql("CASE WHEN octet_length($0) = length($0) THEN " + call.name() + "($0) ELSE ")
                        + call.inJava() + " END");
        table.builtIn("reverse");
        trims(table, "trim", "BOTH");
        trims(table, "ltrim", "LEADING");
        trims(table, "rtrim", "TRAILING");
        table.add("regexp regexp_extract regexp_extract_or_null regexp_extract_all", TextTemplates::search);
    }

    private static void measures(Templates table) {
        table.add("length", "octet_length($0)");
        table.builtIn("char_length bit_length");
        table.add("strcmp", "CAST($0 > $1 AS INT) - CAST($0 < $1 AS INT)");
    }

    private static void pieces(Templates table) {
        table.add(
                "substring",
                call -> call.sql(
                        call.known(1) instanceof Long start && start > 0
                                ? "substring($*)"
                                : "substring($0, $1, CASE WHEN $1 = 0 OR $1 < -length($0) OR $2 < 0 THEN 0 * $2 ELSE $2 END)"));
        table.builtIn("left");
        table.add("right", "CASE WHEN $1 < 0 THEN substring($0, -greatest($1, -2147483647)) ELSE right($0, $1) END");
        table.add(
                "elt",
                call -> call.sql("CASE WHEN $0 > 0 THEN try_element_at(array(")
                        + call.from(1)
                        + call.sql("), $0) END"));
        table.add("digital_masking", "concat(left($0, 3), '****', right($0, 4))");
        table.add("protocol", "regexp_extract($0, '(?s)^([a-zA-Z][a-zA-Z0-9+.-]*):...', 1)");
    }

    private static void combinations(Templates table) {
        table.builtIn("concat concat_ws repeat space");
        table.add(
                "lpad rpad",
                call -> call.sql("CASE WHEN $1 < 0 THEN NULL WHEN $2 = '' AND $1 > length($0) THEN '' ELSE "
                        + call.name() + "($*) END"));
        table.add(
                "append_trailing_char_if_absent",
                "CASE WHEN length($1) = 1 THEN IF(endswith($0, $1), $0, concat($0, $1)) END");
        table.add(
                "overlay",
                call -> call.strictly(
                        "CASE WHEN $1 < 1 OR $1 > length($0) THEN $0"
                                + " ELSE concat(left($0, $1 - 1), $3, IF($2 < 0, '', substring($0, $1 + least($2, length($0))))) END"));
        table.add(
                "sub_replace",
                "CASE WHEN $2 >= 0 AND $2 < length($0) AND $3 >= 0"
                        + " THEN concat(left($0, $2), $1, substring($0, $2 + least($3, length($0)) + 1)) END");
        table.add("quote", "concat('\\'', $0, '\\'')");
    }

    private static void searches(Templates table) {
        table.add("starts_with", "startswith($*)");
        table.add("ends_with", "endswith($*)");
        table.builtIn("instr find_in_set replace");
        table.add(
                "locate",
                call -> call.size() == 2
                        ? call.sql("instr($1, $0)")
                        : call.strictly(
                                "CASE WHEN $2 < 1 OR $2 > greatest(length($1), 1) OR instr(substring($1, $2), $0) = 0 THEN 0"
                                        + " ELSE instr(substring($1, $2), $0) + $2 - 1 END"));
        table.add("field", call -> "coalesce(array_position(array(" + call.from(1) + call.sql("), $0), 0)"));
        String count = "(octet_length(%1$s) - octet_length(replace(%1$s, $1, ''))) div greatest(octet_length($1), 1)";
        table.add(
                "count_substrings",
                call -> call.sql(
                        call.size() == 2
                                ? count.formatted("$0")
                                : count.formatted("substring($0, $2)") + " * CAST($2 > 0 AS INT)"));
    }

    private static void encodings(Templates table) {
        table.builtIn("bin hex md5 sha1 uuid");
        table.add("from_binary", "hex($0)");
        table.add("sha2", call -> call.sql("sha2($0, " + call.known(1) + ")"));
        table.add("password", "concat('*', upper(sha1(unhex(sha1($0)))))");
        table.add("is_uuid", "$0 RLIKE " + SparkSql.text("^(" + DASHED + "|[0-9a-fA-F]{32}|[{]" + DASHED + "[}])\\z"));
        table.add(
                "ipv4_num_to_string",
                "CASE WHEN $0 >= 0 AND $0 <= 4294967295"
                        + " THEN format_string('%s.%s.%s.%s', $0 div 16777216, $0 div 65536 % 256, $0 div 256 % 256, $0 % 256) END");
        table.add(
                "json_valid",
                call -> call.type(0).isText() ? call.inJava() : call.sql("CASE WHEN $0 IS NOT NULL THEN 1 END"));
        table.add("strip_null_value", "CASE WHEN $0 <> 'null' THEN $0 END");
    }

    private static void trims(Templates table, String name, String side) {
        table.add(name, call -> call.size() == 1 ? call.sql(name + "($0)") : call.inJava());
        table.add(name + "_in", call -> call.sql(call.size() == 1 ? name + "($0)" : "trim(" + side + " $1 FROM $0)"));
    }

    /** Under {@code enable_extended_regex}, the local engine chooses the library for each row's pattern. */
    private static String search(SparkCall call) {
        boolean extended = JavaBody.of(call.call()).isPresent() && call.type(1).isText();
        if (extended && call.known(1) == null) {
            throw call.refusal(" with enable_extended_regex and a pattern that varies");
        }
        return call.inJava();
    }
}
