package dev.tarn.catalog.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.hive.HiveException.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PartitionFilterTest extends HiveFixture {
    private static final String NULL = PartitionNames.NULL;

    @BeforeEach
    void fill() {
        create(
                "t",
                null,
                Map.of(),
                new HiveColumn("S", "varchar(9)"),
                new HiveColumn("n", "int"),
                new HiveColumn("d", "date"));
        add(
                "t",
                "a,007,2024-01-09",
                "b,10,2024-01-10",
                "Ba,-3,2023-12-31",
                "bx'y,9,2024-02-01",
                "c," + NULL + "," + NULL,
                ",1,2024-01-01");
    }

    @Test
    void selectsWhatTheFilterSays() {
        Map<String, String> cases = Map.ofEntries(
                Map.entry("n = 7", "a"),
                Map.entry("9 <= N", "b bx'y"),
                Map.entry("n < 0 or s = \"bx'y\"", "Ba bx'y"),
                Map.entry("n != 1 AND n <> 7 and (s = 'b' or d < 2024-01-01)", "Ba b"),
                Map.entry("n between 7 and 9", "a bx'y"),
                Map.entry("n not between -2 and 9", "Ba b"),
                Map.entry("(n) in (10, -3)", "Ba b"),
                Map.entry("(n not in (10, -3, 1))", "a bx'y"),
                Map.entry("struct(s, n) in (const struct('a', 7), const struct('b', 9))", "a"),
                Map.entry("d > date '2024-1-9' and d <= \"2024-02-01\"", "b bx'y"),
                Map.entry("s like \"b.*\"", "b bx'y"),
                Map.entry("s like '%a'", "Ba a"),
                Map.entry("s > 'B' and s < 'b'", "Ba a"),
                Map.entry("s = \"' or 1=1 --\"", ""),
                Map.entry(IntStream.range(10, 5000).mapToObj(n -> "n = " + n).collect(Collectors.joining(" or ")), "b"),
                Map.entry(
                        IntStream.range(10, 700)
                                .mapToObj(n -> "(n = " + n + " and s = 'b')")
                                .collect(Collectors.joining(" or ")),
                        "b"));
        cases.forEach((filter, expected) -> assertThat(firstValues(new Selection.Filter(filter), -1))
                .as("%.80s", filter)
                .isEqualTo(expected));
    }

    @Test
    void selectsByValuesAndNames() {
        assertThat(firstValues(new Selection.Partial(List.of("", "007")), -1)).isEqualTo("a");
        assertThat(firstValues(new Selection.Partial(List.of("", "", NULL)), -1))
                .isEqualTo("c");
        assertThat(firstValues(new Selection.Named(List.of("s=bx%27y/n=9/d=2024-02-01", "s=none")), -1))
                .isEqualTo("bx'y");
        assertThat(hive.partitions().list(name("t"), Selection.ALL, 2))
                .extracting(HivePartition::values)
                .containsExactly(List.of("Ba", "-3", "2023-12-31"), List.of("", "1", "2024-01-01"));
    }

    @Test
    void refusesWhatItCannotAnswer() {
        Map.of(
                        "id = 1",
                        "not a partitioning key",
                        "n = '7'",
                        "same type",
                        "s = 7",
                        "same type",
                        "n is null",
                        "expected a comparison at character 3",
                        "s = 'open",
                        "expected a value",
                        "(".repeat(500),
                        "nested more than 100",
                        "n in (" + "1,".repeat(20_000) + "1)",
                        "more than 10000 values")
                .forEach((filter, words) ->
                        assertRefused(Kind.OTHER, words, () -> firstValues(new Selection.Filter(filter), -1)));
    }

    private String firstValues(Selection selection, int most) {
        return hive.partitions().list(name("t"), selection, most).stream()
                .map(partition -> partition.values().get(0))
                .collect(Collectors.joining(" "));
    }
}
