package dev.tarn.bench.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        // The first draws of neighbouring seeds would be alike.
        this.random = new Random(new SplittableRandom(seed).nextLong());
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    int between(int least, int most) {
        return least + below(most - least + 1);
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String oneOf(String... choices) {
        return pick(List.of(choices));
    }

    <T> List<T> shuffled(List<T> items) {
        List<T> shuffled = new ArrayList<>(items);
        Collections.shuffle(shuffled, random);
        return shuffled;
    }

    /** In any order, and fewer if there are not that many. */
    <T> List<T> some(List<T> items, int least, int most) {
        return new ArrayList<>(shuffled(items).subList(0, Math.min(items.size(), between(least, most))));
    }

    <T> List<T> times(int least, int most, Supplier<T> item) {
        return Stream.generate(item).limit(between(least, most)).collect(Collectors.toCollection(ArrayList::new));
    }
}
