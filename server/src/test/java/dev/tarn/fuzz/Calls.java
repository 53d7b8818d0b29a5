package dev.tarn.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Calls of every function in the manual, with arguments from the edges of their types. */
final class Calls {
    private static final Pattern SIGNATURE = Pattern.compile("(?m)^\\| `(\\w+)\\(([^`]*)\\)`");
    private static final Pattern PARAMETER = Pattern.compile("(?:^|, )\\w+ (\\w+)");

    private static final List<String> TEXTS = List.of(
            "''",
            "'a'",
            "'a,b,,c'",
            "'北京😀'",
            "'\\0'",
            "'%'",
            "'\\\\'",
            "'('",
            "'$'",
            "'$.a[0]'",
            "'$**.*[last]'",
            "'(a*)*\\\\1'",
            "'%Y-%m-%d %H:%i:%s.%f %U %j %'",
            "'0000-00-00'",
            "'9999-12-31 23:59:59.999999'",
            "'+14:00'",
            "'year'",
            "'::ffff:1.2.3.4/129'",
            "'AAAA'",
            "'{\"a\":[1,{}]}'",
            "'<a><b/>'",
            "'1e999'",
            "x'ff00'");
    private static final List<String> MOMENTS = List.of(
            "DATE '0000-01-01'",
            "DATE '9999-12-31'",
            "DATE '2024-02-29'",
            "TIMESTAMP '9999-12-31 23:59:59.999999'",
            "TIMESTAMP '0000-01-01 00:00:00'",
            "TIMESTAMP '1969-12-31 23:59:59.5'",
            "TIME '-838:59:59'",
            "CAST('9999-12-31 23:00:00' AS TIMESTAMPTZ)");
    private static final List<String> NESTED = List.of(
            "[]",
            "[NULL]",
            "[1, NULL, 9223372036854775807]",
            "['a', '']",
            "[[1], [], NULL]",
            "[1.5e0, CAST('nan' AS DOUBLE)]",
            "[DATE '2024-01-01']",
            "[1.25]",
            "[true]",
            "map()",
            "map(NULL, 1, 'a', NULL)",
            "struct(1, NULL)",
            "[struct('a')]");
    private static final List<String> OTHERS = List.of(
            "NULL",
            "true",
            "CAST('nan' AS DOUBLE)",
            "CAST('-inf' AS FLOAT)",
            "CAST(1.5 AS DECIMAL(76, 40))",
            "CAST('255.255.255.255' AS IPV4)",
            "CAST('::' AS IPV6)",
            "hll_hash(1)",
            "to_quantile_state(1, 2048)");
    private static final List<String> BITMAPS = List.of(
            "bitmap_empty()", "to_bitmap(9223372036854775807)", "bitmap_from_string('0,1,18446744073709551615')");
    private static final List<String> JSONS = List.of(
            "json_parse('null')", "json_parse('[1e300,[],\"\"]')", "json_parse('{\"a\":[1,{\"\":2}],\"a\":0}')");
    private static final List<List<String>> ALL =
            List.of(Noise.NUMBERS, TEXTS, MOMENTS, NESTED, OTHERS, BITMAPS, JSONS);

    private final Noise noise;
    private final List<MatchResult> signatures;

    Calls(Noise noise, Path manual) throws IOException {
        this.noise = noise;
        signatures = SIGNATURE.matcher(Files.readString(manual)).results().toList();
    }

    String name() {
        return noise.pick(signatures).group(1);
    }

    String value() {
        return noise.pick(noise.pick(ALL));
    }

    String call() {
        MatchResult signature = noise.pick(signatures);
        StringJoiner call = new StringJoiner(", ", signature.group(1) + "(", ")");
        PARAMETER.matcher(signature.group(2)).results().forEach(parameter -> call.add(argument(parameter.group(1))));
        return call.toString();
    }

    private String argument(String type) {
        if (noise.oneIn(10)) {
            return noise.oneIn(2) ? value() : call();
        }
        return switch (type) {
            case "int", "bigint", "largeint", "integer", "number", "double", "real" -> noise.pick(Noise.NUMBERS);
            case "text", "bytes", "varbinary" -> noise.pick(TEXTS);
            case "date", "datetime", "moment", "time" -> noise.pick(MOMENTS);
            case "array", "scalars", "map", "struct" -> noise.pick(NESTED);
            case "bitmap" -> noise.pick(BITMAPS);
            case "json" -> noise.pick(JSONS);
            case "lambda" -> "x -> " + noise.pick(List.of("x", "x IS NULL", value()));
            default -> value();
        };
    }
}
