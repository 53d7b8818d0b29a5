package dev.tarn.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Sets;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SketchTest {
    /** The sizes lie on both sides of each change of encoding. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 32, 33, 5000})
    void bitmapsAgreeWithSets(int size) {
        Random random = new Random(size);
        for (int highWords : new int[] {1, 300}) {
            Set<Long> left = numbers(random, size, highWords);
            Set<Long> right = numbers(random, size, highWords);
            assertThat(values(stored(left).or(stored(right)))).isEqualTo(Sets.union(left, right));
            assertThat(values(stored(left).and(stored(right)))).isEqualTo(Sets.intersection(left, right));
            assertThat(values(stored(left).andNot(stored(right)))).isEqualTo(Sets.difference(left, right));
            assertThat(values(stored(left).xor(stored(right)))).isEqualTo(Sets.symmetricDifference(left, right));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {160, 161, 4000, 50_000, 200_000})
    void mergedHllsEqualOneOfAllValues(int size) {
        Hll whole = new Hll();
        Hll[] halves = {new Hll(), new Hll()};
        new Random(size).longs(size).forEach(hash -> {
            whole.include(Hll.single(hash));
            halves[hash < 0 ? 0 : 1].include(Hll.single(hash));
        });
        Hll merged = Hll.decode(halves[0].encode()).include(halves[1].encode());
        assertThat(merged.encode()).isEqualTo(whole.encode());
        assertThat(merged.estimate()).isCloseTo(size, withinPercentage(size <= 160 ? 0 : 3));
    }

    private static Set<Long> numbers(Random random, int size, int highWords) {
        return random.ints(0, 2 * size + 1)
                .distinct()
                .limit(size)
                .mapToObj(low -> (long) -(low % highWords) << Integer.SIZE | low)
                .collect(Collectors.toSet());
    }

    private static Bitmap stored(Set<Long> values) {
        return Bitmap.decode(
                Bitmap.of(values.stream().mapToLong(Long::longValue)).encode());
    }

    private static Set<Long> values(Bitmap bitmap) {
        return Bitmap.decode(bitmap.encode()).values().boxed().collect(Collectors.toSet());
    }
}
