package dev.tarn.bench.spark;

import com.google.common.base.Splitter;
import dev.tarn.query.function.Functions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table {@code samples} with columns of many types, and calls of every function on them. */
final class SampleCalls {
    private static final int COLUMNS_OF_A_KIND = 3;
    private static final Pattern PARAMETER = Pattern.compile("(\\[?)(?:, )?(\\w+) (\\w+)(?: = [^\\]]*)?]?");

    private record Kind(String name, String type) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("truth", "BOOLEAN"),
            new Kind("tiny", "TINYINT"),
            new Kind("small", "INT"),
            new Kind("whole", "INT"),
            new Kind("big", "BIGINT"),
            new Kind("huge", "LARGEINT"),
            new Kind("money", "DECIMAL(9,3)"),
            new Kind("real", "DOUBLE"),
            new Kind("words", "STRING"),
            new Kind("bytes", "STRING"),
            new Kind("day", "DATE"),
            new Kind("moment", "DATETIME(6)"),
            new Kind("doc", "JSON"),
            new Kind("numbers", "ARRAY<INT>"),
            new Kind("texts", "ARRAY<STRING>"),
            new Kind("pairs", "MAP<STRING, INT>"));

    /** The kinds that are tried for each domain of a parameter. */
    private static final Map<String, String> DOMAINS = Map.ofEntries(
            Map.entry("any common ordered", "small words numbers money"),
            Map.entry("boolean", "truth"),
            Map.entry("tinyint smallint", "tiny"),
            Map.entry("int", "small"),
            Map.entry("bigint", "small big"),
            Map.entry("largeint", "huge"),
            Map.entry("integer", "tiny whole big huge"),
            Map.entry("float double real", "real"),
            Map.entry("decimal", "money"),
            Map.entry("number", "whole money real huge"),
            Map.entry("text bytes varbinary ipv4 ipv6", "words bytes"),
            Map.entry("date", "day"),
            Map.entry("datetime time", "moment"),
            Map.entry("moment", "day moment"),
            Map.entry("json", "doc"),
            Map.entry("array scalars", "numbers texts"),
            Map.entry("map", "pairs"));

    /** For parameters of these names, where a function takes only a constant. */
    private static final Map<String, String> CONSTANTS = Map.ofEntries(
            Map.entry("unit", "'month'"),
            Map.entry("pairs", "'a', small0"),
            Map.entry("operator", "'<'"),
            Map.entry("separator formula", "'a'"),
            Map.entry("options", "''"),
            Map.entry("form", "'NFD'"),
            Map.entry("kind", "'list'"),
            Map.entry("mode", "'default'"),
            Map.entry("pattern", "'(?1)'"),
            Map.entry("bits", "256"),
            Map.entry("fraction offset", "0.25"),
            Map.entry("fractions", "[0.25]"),
            Map.entry("compression high", "4000"),
            Map.entry("upper lower digit", "'*'"),
            Map.entry("ignore_nulls", "true"),
            Map.entry("n most rows buckets room width member seconds scale seed low digits", "2"));

    private SampleCalls() {}

    static void createTable(BothEngines engines) {
        StringJoiner columns =
                new StringJoiner(", ", "CREATE TABLE samples (id INT, ", ") DISTRIBUTED BY HASH(id) BUCKETS 1");
        KINDS.forEach(kind -> IntStream.range(0, COLUMNS_OF_A_KIND)
                .forEach(place -> columns.add(kind.name() + place + " " + kind.type())));
        engines.execute(columns.toString());
    }

    /** For each form of the function, the calls that the local engine can bind. Some forms have none. */
    static Set<String> of(String function, BothEngines engines) {
        Set<String> calls = new LinkedHashSet<>();
        for (String usage : Functions.usages().get(function)) {
            List<MatchResult> parameters = PARAMETER
                    .matcher(usage.substring(function.length()))
                    .results()
                    .toList();
            for (int variant = 0; variant < 4; variant++) {
                Stream.of(call(function, parameters, variant, false), call(function, parameters, variant, true))
                        .filter(call -> calls.contains(call) || binds(call, engines))
                        .findFirst()
                        .ifPresent(calls::add);
            }
        }
        return calls;
    }

    static boolean binds(String call, BothEngines engines) {
        return engines.local("EXPLAIN " + query(call)).failure() == null;
    }

    static String query(String call) {
        return "SELECT " + call + " FROM samples";
    }

    private static String call(String function, List<MatchResult> parameters, int variant, boolean withConstants) {
        StringJoiner arguments = new StringJoiner(", ", function + "(", ")");
        for (int place = 0; place < parameters.size(); place++) {
            MatchResult parameter = parameters.get(place);
            String constant = withConstants ? entry(CONSTANTS, parameter.group(2)) : "";
            arguments.add(
                    constant.isEmpty() ? value(parameter.group(3), variant, place % COLUMNS_OF_A_KIND) : constant);
        }
        return arguments.toString();
    }

    private static String value(String domain, int variant, int place) {
        List<String> kinds = Splitter.on(' ').splitToList(entry(DOMAINS, domain));
        String column = kinds.get(variant % kinds.size()) + place;
        return switch (domain) {
            case "time" -> "timediff(" + column + ", '2024-02-01')";
            case "varbinary" -> "CAST(" + column + " AS VARBINARY)";
            case "struct" -> "struct(small0, words0)";
            case "bitmap" -> "to_bitmap(small" + place + ")";
            case "hll" -> "hll_hash(words0)";
            case "quantile_state" -> "to_quantile_state(small0, 2048)";
            case "lambda" -> "x -> x IS NULL";
            default -> column;
        };
    }

    /** A key holds several words. */
    private static String entry(Map<String, String> table, String word) {
        return table.entrySet().stream()
                .filter(entry -> (" " + entry.getKey() + " ").contains(" " + word + " "))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
    }
}
