package dev.tarn.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the queries that the rollups of {@link DefinitionSteps} answer, against the expected rows. */
final class RollupChecks {
    private RollupChecks() {}

    static void check(Actor actor) {
        ExpectedTable expected = actor.expected();
        Collection<List<Map<String, Long>>> groups = expected.live(row -> true).stream()
                .collect(Collectors.groupingBy(row -> Optional.ofNullable(row.get("k"))))
                .values();
        check(
                actor,
                "SELECT k, sum(a), max(s) FROM t GROUP BY k",
                groups.stream()
                        .map(rows -> Arrays.asList(
                                rows.get(0).get("k"), fold(rows, "a", Long::sum), fold(rows, "s", Math::max))));
        check(
                actor,
                "SELECT k, count(*) FROM t GROUP BY k",
                groups.stream().map(rows -> Arrays.asList(rows.get(0).get("k"), Long.valueOf(rows.size()))));
        // One of these leads every rollup, and the table's own first key is left alone.
        String leading = expected.shape == Shape.DUPLICATE ? "a" : expected.keysAreSwapped ? "p" : "k";
        check(
                actor,
                "SELECT k, p, a FROM t WHERE " + leading + " >= 0",
                expected.live(row -> row.get(leading) != null).stream()
                        .map(row -> Arrays.asList(row.get("k"), row.get("p"), row.get("a"))));
        check(
                actor,
                "SELECT k, CAST(a + 1 AS BIGINT) FROM t WHERE a > 3 AND p > 0",
                expected.live(row -> row.get("a") != null && row.get("a") > 3 && row.get("p") > 0).stream()
                        .map(row -> Arrays.asList(row.get("k"), Long.valueOf(row.get("a") + 1))));
    }

    private static void check(Actor actor, String sql, Stream<List<Long>> wanted) {
        assertThat(HashMultiset.<Object>create(actor.session().execute(sql).toList()))
                .as(sql)
                .isEqualTo(HashMultiset.create(wanted.toList()));
    }

    private static Long fold(List<Map<String, Long>> rows, String column, BinaryOperator<Long> merge) {
        return rows.stream()
                .map(row -> row.get(column))
                .filter(Objects::nonNull)
                .reduce(merge)
                .orElse(null);
    }
}
