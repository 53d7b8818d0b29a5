package dev.tarn.query.function;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern of {@code sequence_match}. It may start at any event, and skips as few as it can. */
final class EventPattern {
    private static final Pattern STEP = Pattern.compile(
            "\\(\\?(?<condition>[1-9]\\d?)\\)|\\(\\?t(?<relation>[<>]=?|==)(?<seconds>\\d{1,18})\\)|\\.\\*?");
    private static final int MOST_STEPS = 500;
    /** The work on one group may take this many tries, and so many more for each event. */
    private static final long SPARE_TRIES = 1_000_000;

    private static final long TRIES_PER_EVENT = 100;
    private static final int NO_MATCH = -1;

    private sealed interface Step {}

    /** Takes one event that meets the condition, which counts from 1; or any event for 0. */
    private record Take(int condition) implements Step {}

    /** Passes over events until one lies so long after the last. {@code .*} is a wait of 0 seconds or more. */
    private record Wait(long least, long most) implements Step {
        static final Wait ANY = new Wait(0, Long.MAX_VALUE);

        static Wait of(String relation, long seconds) {
            return switch (relation) {
                case "<" -> new Wait(0, seconds - 1);
                case "<=" -> new Wait(0, seconds);
                case ">" -> new Wait(seconds + 1, Long.MAX_VALUE);
                case ">=" -> new Wait(seconds, Long.MAX_VALUE);
                default -> new Wait(seconds, seconds);
            };
        }
    }

    private final List<Step> steps = new ArrayList<>(List.of(Wait.ANY));

    EventPattern(String text) {
        Matcher step = STEP.matcher(text);
        for (int at = 0; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt() || steps.size() > MOST_STEPS) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The event pattern cannot be read from '" + Texts.left(text.substring(at), 20) + "' on",
                        "Write up to " + MOST_STEPS + " steps, as in (?1).*(?2)(?t<=3600)(?3).");
            }
            steps.add(step(step));
        }
    }

    private static Step step(Matcher step) {
        if (step.group("relation") != null) {
            return Wait.of(step.group("relation"), Long.parseLong(step.group("seconds")));
        }
        return step.group().equals(".*")
                ? Wait.ANY
                : new Take(step.group("condition") == null ? 0 : Integer.parseInt(step.group("condition")));
    }

    /** The highest condition that it names, or 0. */
    int lastCondition() {
        return steps.stream()
                .mapToInt(step -> step instanceof Take take ? take.condition() : 0)
                .max()
                .orElse(0);
    }

    /** The matches one after another, up to a limit. A pattern that names no condition has none. */
    long count(List<Event> events, long most) {
        Search search = new Search(events);
        long matches = 0;
        int end = lastCondition() == 0 ? NO_MATCH : search.from(0, 0, 0);
        while (end != NO_MATCH && ++matches < most) {
            end = search.from(0, end, end);
        }
        return matches;
    }

    private final class Search {
        private final List<Event> events;
        /** For each open-ended wait, the first event from which the rest is known not to match. */
        private final int[] hopeless = new int[steps.size()];

        private long triesLeft;

        Search(List<Event> events) {
            this.events = events;
            Arrays.fill(hopeless, events.size());
            triesLeft = SPARE_TRIES + TRIES_PER_EVENT * events.size();
        }

        /** Where a match of the steps from this one ends. Waits are measured from the event {@code last}. */
        int from(int index, int at, int last) {
            if (at == events.size() || index == steps.size()) {
                boolean done = steps.subList(index, steps.size()).stream()
                        .allMatch(step -> step instanceof Wait wait && wait.least() == 0);
                return done ? at : NO_MATCH;
            }
            if (steps.get(index) instanceof Take take) {
                return take.condition() == 0 || events.get(at).meets(take.condition() - 1)
                        ? from(index + 1, at + 1, at)
                        : NO_MATCH;
            }
            return afterWait(index, at, last);
        }

        private int afterWait(int index, int at, int last) {
            Wait wait = (Wait) steps.get(index);
            int first = first(at, last, wait.least());
            for (int next = first; next < hopeless[index] && seconds(last, next) <= wait.most(); next++) {
                if (--triesLeft < 0) {
                    throw new TarnException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The event pattern takes too many tries on one group",
                            "Shorten its waits, or make the groups smaller.");
                }
                int end = from(index + 1, next, next);
                if (end != NO_MATCH) {
                    return end;
                }
            }
            if (wait.most() == Long.MAX_VALUE) {
                hopeless[index] = Math.min(hopeless[index], first);
            }
            return NO_MATCH;
        }

        /** The first event from {@code at} on that lies at least so long after the last. */
        private int first(int at, int last, long seconds) {
            int low = at;
            int high = seconds == 0 ? at : events.size();
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (seconds(last, middle) < seconds) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        private long seconds(int from, int to) {
            return (events.get(to).micros() - events.get(from).micros()) / Event.MICROS_PER_SECOND;
        }
    }
}
