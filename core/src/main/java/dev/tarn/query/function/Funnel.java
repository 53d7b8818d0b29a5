package dev.tarn.query.function;

import com.google.common.math.LongMath;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the longest chain of events that meet the conditions in turn. Each step takes the next event that could serve. */
final class Funnel {
    static final List<String> MODES = List.of("default", "deduplication", "fixed", "increase");

    private final List<Event> events;
    private final long windowMicros;
    private final String mode;
    /** For each condition, the places of its events. */
    private final List<int[]> places;

    Funnel(List<Event> events, long seconds, String mode) {
        this.events = events;
        this.mode = mode;
        windowMicros = LongMath.saturatedMultiply(seconds, Event.MICROS_PER_SECOND);
        long met = events.stream().mapToLong(Event::conditions).reduce(1, (left, right) -> left | right);
        places = IntStream.range(0, Long.SIZE - Long.numberOfLeadingZeros(met))
                .mapToObj(condition -> IntStream.range(0, events.size())
                        .filter(i -> events.get(i).meets(condition))
                        .toArray())
                .toList();
    }

    long longest() {
        return Arrays.stream(places.get(0)).map(this::lengthFrom).max().orElse(0);
    }

    private int lengthFrom(int start) {
        int length = 1;
        for (int at = start; length < places.size(); length++) {
            int next = next(length, at);
            if (next == events.size()
                    || events.get(next).micros() - events.get(start).micros() > windowMicros
                    || !follows(at, next, length)) {
                break;
            }
            at = next;
        }
        return length;
    }

    private boolean follows(int last, int next, int length) {
        return switch (mode) {
            case "fixed" -> next == last + 1;
            case "increase" -> events.get(next).micros() > events.get(last).micros();
            case "deduplication" -> IntStream.range(0, length).allMatch(earlier -> next(earlier, last) >= next);
            default -> true;
        };
    }

    /** The first later place that meets the condition, or else the end. */
    private int next(int condition, int after) {
        int[] candidates = places.get(condition);
        int found = Arrays.binarySearch(candidates, after + 1);
        int index = found < 0 ? -found - 1 : found;
        return index < candidates.length ? candidates[index] : events.size();
    }
}
