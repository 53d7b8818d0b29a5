package dev.tarn.query.function;

import dev.tarn.types.Sketches;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/** A row as the event aggregates see it: its moment, and a bit for each condition that it meets. */
record Event(long micros, long conditions) {
    static final long MICROS_PER_SECOND = 1_000_000;

    /** From numbers joined by commas. Of simultaneous events, those of earlier conditions come first. */
    static List<Event> sorted(String joined) {
        List<Event> events = new ArrayList<>();
        Iterator<String> numbers = Sketches.split(joined).iterator();
        while (numbers.hasNext()) {
            events.add(new Event(Long.parseLong(numbers.next()), Long.parseLong(numbers.next())));
        }
        events.sort(Comparator.comparingLong(Event::micros).thenComparingLong(Event::conditions));
        return events;
    }

    /** Conditions count from 0. */
    boolean meets(int condition) {
        return (conditions >> condition & 1) == 1;
    }
}
