package dev.tarn.bench.oracle;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * SQL with places for operands. {@code {text}} takes any term of that family, {@code {same}} repeats the one before, and
 * {@code {n}} is a small number.
 *
 * @param risky whether it may overflow, which a leading ! says
 */
record Template(Family result, String text, boolean risky) {
    static final Pattern PLACE = Pattern.compile("\\{(\\w+)}");

    static final List<Template> SCALARS = parse("""
            int: length({text}); char_length({text}); ascii({text}); instr({text}, 'b'); strcmp({text}, {text}); year({moment})
            int: year({moment}); month({moment}); dayofweek({moment}); hour({moment}); datediff({moment}, {moment}); year({zoned})
            int: CAST({number} AS INT); CAST({text} AS INT); CAST({exact} AS TINYINT); CAST({bool} AS INT); sign({exact})
            int: ({int} % 3); ({long} % 2); ({int} & {int}); ({int} DIV 2); ({int} % {n}); array_size({array}); element_at({array}, {n})
            int: array_count(x -> x > {n}, {array}); bitmap_count({bitmap}); hll_cardinality({hll}); json_extract_int({json}, '$.a')
            long: ({int} + {int}); ({int} + {n}); ({int} - {int}); ({int} * {int}); abs({int}); CAST({exact} AS BIGINT)
            long: CAST({number} AS LARGEINT); !({long} + {int}); !(- {long}); !({long} * {n}); to_days({moment}); crc32({text})
            dec: CAST({number} AS DECIMAL(9,2)); CAST({text} AS DECIMAL(12,3)); CAST({exact} AS DECIMAL(18,6)); abs({dec}); truncate({dec}, 1)
            wide: ({dec} * {dec}); ({dec} + {dec}); ({dec} - {int}); ({dec} * {int}); ({dec} * (1 - {dec})); ({dec} / {int}); round({dec}, 1)
            wide: floor({dec}); CAST({exact} AS DECIMAL(38,10)); !({wide} + {exact}); !({wide} * {dec}); abs({wide})
            float: CAST({number} AS DOUBLE); CAST({number} AS FLOAT); CAST({text} AS DOUBLE); ({float} + {number}); ({float} * {n})
            float: ({int} / {int}); (- {float}); abs({float}); sqrt({number}); floor({float}); ln({number})
            text: concat({text}, {text}); upper({text}); lower({text}); substring({text}, {n}, 2); left({text}, {n}); reverse({text})
            text: trim({text}); replace({text}, 'a', 'é'); lpad({text}, 3, '1'); md5({text}); split_part({text}, 'b', 1); hex({text})
            text: CAST({exact} AS STRING); CAST({moment} AS STRING); CAST({text} AS CHAR(1)); CAST({text} AS STRING); date_format({moment}, '%Y-%m')
            text: CAST({ipv4} AS STRING); CAST({ipv6} AS STRING); CAST({zoned} AS STRING); CAST({json} AS STRING); bitmap_to_string({bitmap})
            moment: date({moment}); CAST({moment} AS DATE); CAST({moment} AS DATETIME(6)); !CAST({moment} AS DATETIME); CAST({text} AS DATE)
            moment: date_trunc({moment}, 'month'); last_day({moment}); !date_add({moment}, INTERVAL {n} DAY); !months_sub({moment}, {n})
            moment: CAST({zoned} AS DATETIME(6)); date({zoned})
            bool: array_contains({array}, {n}); bitmap_contains({bitmap}, {n}); CAST({number} AS BOOLEAN); isnan({float})
            ipv6: ipv4_to_ipv6({ipv4})
            """);

    /** None depends on the order of its rows. So sums of DOUBLE take only whole numbers, which they add exactly. */
    static final List<Template> AGGREGATES = parse("""
            int: count(*); count(*); count({ordered}); count(DISTINCT {ordered}); ndv({ordered}); group_bit_xor({int})
            int: bitmap_union_count({bitmap}); hll_union_agg({hll}); count(DISTINCT {ordered}, {ordered})
            long: sum({int}); sum({int}); !sum({long}); sum(DISTINCT {int})
            wide: sum({dec}); !sum({wide}); avg({dec}); !sum({dec} * {dec})
            float: avg({int}); sum(CAST({int} AS DOUBLE)); median({int})
            bool: bool_or({bool}); bool_and({bool})
            text: group_concat({text} ORDER BY {same}); CAST(array_sort(collect_set({int})) AS STRING)
            """);

    /** Those that windows, materialized views and early grouping all take. */
    static final List<Template> PLAIN_AGGREGATES = parse("""
            int: count(*); count({ordered})
            long: sum({int}); !sum({long})
            wide: sum({dec}); !sum({wide})
            """);

    private static List<Template> parse(String lines) {
        List<Template> all = new ArrayList<>();
        lines.lines().map(line -> line.split(": ", 2)).forEach(line -> {
            Family result = Iterables.getOnlyElement(Family.named(line[0]));
            for (String text : Splitter.on("; ").split(line[1])) {
                all.add(new Template(result, text.replaceFirst("^!", ""), text.startsWith("!")));
            }
        });
        return List.copyOf(all);
    }

    /** Whether one of these terms can be its first operand. */
    boolean suits(List<Term> terms) {
        return PLACE.matcher(text)
                .results()
                .map(place -> place.group(1))
                .filter(word -> !word.equals("n"))
                .findFirst()
                .map(word -> !Term.among(terms, Family.named(word)).isEmpty())
                .orElse(true);
    }
}
