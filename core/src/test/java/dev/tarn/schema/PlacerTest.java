package dev.tarn.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PlacerTest {
    @Property(seed = "7", tries = 200)
    void aNewBackendGetsItsShareAndThenNothingMoves(
            @ForAll @IntRange(min = 1, max = 7) int backends,
            @ForAll @IntRange(min = 1, max = 4) int wanted,
            @ForAll @IntRange(min = 1, max = 40) int buckets) {
        int copies = Math.min(wanted, backends);
        Demand demand = new Demand(ReplicaAllocation.of(copies), Medium.HDD, false);
        List<Set<Long>> layout =
                placer(Collections.nCopies(backends, Placer.Fitness.FIT)).place(demand, buckets, 3);
        Placer grown = placer(Collections.nCopies(backends + 1, Placer.Fitness.FIT));

        for (int round = 0; round < 5; round++) {
            layout = grown.improve(demand, layout, Placer.Load.alone(layout));
        }

        assertThat(layout)
                .allMatch(held -> held.size() == copies)
                .isEqualTo(grown.improve(demand, layout, Placer.Load.alone(layout)));
        Multiset<Long> load = Placer.Load.alone(layout).all();
        IntSummaryStatistics counts =
                LongStream.rangeClosed(0, backends).mapToInt(load::count).summaryStatistics();
        assertThat(counts.getMax() - counts.getMin()).isLessThanOrEqualTo(1);
    }

    @Test
    void fullAndSilentBackendsKeepTheirReplicasAndGetNoMore() {
        Demand two = new Demand(ReplicaAllocation.of(2), Medium.HDD, false);
        Placer placer = placer(List.of(
                Placer.Fitness.FULL,
                Placer.Fitness.SILENT,
                Placer.Fitness.DOWN,
                Placer.Fitness.FIT,
                Placer.Fitness.FIT));
        List<Set<Long>> held = List.of(Set.of(0L, 1L), Set.of(2L, 3L));

        assertThat(placer.place(two, 5, 0)).containsOnly(Set.of(3L, 4L));
        assertThat(placer.improve(two, held, Placer.Load.alone(held))).containsExactly(Set.of(0L, 1L), Set.of(3L, 4L));
    }

    private static Placer placer(List<Placer.Fitness> backends) {
        return new Placer(IntStream.range(0, backends.size())
                .mapToObj(id -> new Placer.Candidate(id, ReplicaAllocation.DEFAULT_TAG, Medium.HDD, backends.get(id)))
                .toList());
    }
}
