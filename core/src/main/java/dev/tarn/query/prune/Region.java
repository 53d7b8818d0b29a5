package dev.tarn.query.prune;

import com.google.common.collect.RangeSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Boxes that together hold every row that a condition keeps, and perhaps more. */
record Region(List<Box> boxes) {
    static final Region ALL = new Region(List.of(new Box(Map.of())));
    static final Region NONE = new Region(List.of());
    private static final int MOST_BOXES = 64;

    static Region of(int column, RangeSet<Point> values) {
        return values.isEmpty() ? NONE : new Region(List.of(new Box(Map.of(column, values))));
    }

    static Region allOf(List<Region> regions) {
        return regions.stream().reduce(ALL, Region::and);
    }

    static Region anyOf(List<Region> regions) {
        return bounded(regions.stream().flatMap(region -> region.boxes.stream()).toList());
    }

    boolean any(Predicate<Box> test) {
        return boxes.stream().anyMatch(test);
    }

    private Region and(Region other) {
        return bounded(boxes.stream()
                .flatMap(box -> other.boxes.stream().map(box::intersection))
                .filter(box -> !box.isEmpty())
                .toList());
    }

    /** Boxes of one and the same column merge with no loss; too many of any kind merge at a loss. */
    private static Region bounded(List<Box> boxes) {
        if (boxes.size() < 2) {
            return new Region(boxes);
        }
        Set<Integer> first = boxes.get(0).columns().keySet();
        boolean exact = boxes.stream().anyMatch(Box::isEverything)
                || (first.size() == 1
                        && boxes.stream()
                                .allMatch(box -> box.columns().keySet().equals(first)
                                        && box.parts().isEmpty()));
        return new Region(exact || boxes.size() > MOST_BOXES ? List.of(Box.around(boxes)) : boxes);
    }
}
