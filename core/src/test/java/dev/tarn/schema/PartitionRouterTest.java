package dev.tarn.schema;

import static dev.tarn.schema.PartitionRouter.NO_PARTITION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.schema.PartitionBounds.Listed;
import dev.tarn.schema.PartitionBounds.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class PartitionRouterTest {
    private static final int SIDE = 6;
    private static final int CELLS = SIDE * SIDE;

    /** Numbers the pairs of two small columns, NULL first, so that a range of pairs is a range of numbers. */
    @Property(seed = "11", tries = 200)
    void agreesWithPlainNumbers(@ForAll @Size(max = 12) Set<@IntRange(max = CELLS) Integer> cuts, @ForAll long seed) {
        Random random = new Random(seed);
        List<Integer> ends = new ArrayList<>(new TreeSet<>(cuts));
        ends.removeIf(cut -> cut > 0 && cut < SIDE);
        List<int[]> spans = new ArrayList<>();
        for (int i = 1; i < ends.size(); i++) {
            if (random.nextInt(4) > 0) {
                spans.add(new int[] {ends.get(i - 1), ends.get(i)});
            }
        }
        Collections.shuffle(spans, random);
        PartitionRouter router = router(spans.stream()
                .map(span -> new Range(bound(span[0]), bound(span[1])))
                .toList());
        for (int cell = 0; cell < CELLS; cell++) {
            int expected = NO_PARTITION;
            for (int i = 0; i < spans.size(); i++) {
                expected = spans.get(i)[0] <= cell && cell < spans.get(i)[1] ? i : expected;
            }
            assertThat(router.route(Arrays.asList(value(cell / SIDE), value(cell % SIDE))))
                    .isEqualTo(expected);
        }
    }

    @Test
    void maxvalueInALaterColumnTakesEveryValueOfIt() {
        RangeBound afterTen = new RangeBound(List.of(10L), true);
        PartitionRouter router =
                router(List.of(new Range(RangeBound.MINIMUM, afterTen), new Range(afterTen, RangeBound.MAXIMUM)));
        assertThat(router.route(List.of(10L, Long.MAX_VALUE))).isEqualTo(0);
        assertThat(router.route(Arrays.asList(11L, null))).isEqualTo(1);
    }

    @Test
    void listsMatchWholeTuplesWithNull() {
        PartitionRouter router = router(List.of(
                new Listed(List.of(Arrays.asList("a", 1L), Arrays.asList("b", null))),
                new Listed(List.of(Arrays.asList("a", 2L)))));
        assertThat(router.route(List.of("a", 2L))).isEqualTo(1);
        assertThat(router.route(Arrays.asList("b", null))).isEqualTo(0);
        assertThat(router.route(Arrays.asList("a", null))).isEqualTo(NO_PARTITION);
    }

    @Test
    void anUnpartitionedTableTakesEveryRowAndAnEmptyListNone() {
        assertThat(router(List.of(PartitionBounds.WHOLE_TABLE)).route(List.of()))
                .isEqualTo(0);
        assertThat(router(List.of()).route(List.of(1L))).isEqualTo(NO_PARTITION);
    }

    private static RangeBound bound(int cell) {
        if (cell == 0 || cell == CELLS) {
            return cell == 0 ? RangeBound.MINIMUM : RangeBound.MAXIMUM;
        }
        return cell % SIDE == 0
                ? RangeBound.of(value(cell / SIDE))
                : RangeBound.of(value(cell / SIDE), value(cell % SIDE));
    }

    private static Long value(int digit) {
        return digit == 0 ? null : (Long) (long) digit;
    }

    private static PartitionRouter router(List<? extends PartitionBounds> bounds) {
        return new PartitionRouter(bounds.stream()
                .map(each -> new PartitionDefinition("p", each, 1, Map.of()))
                .toList());
    }
}
