package dev.tarn.query.prune;

import dev.tarn.catalog.Content;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.FileFilters;
import dev.tarn.schema.Column;
import dev.tarn.schema.FileFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the Bloom filters of files whether they may hold a row of one box. */
final class FilterProbes {
    /** Some value of a longer list is bound to get through. */
    private static final int MOST_VALUES = 1_000;
    /** A file that has this many grams of a text most likely has the rest. */
    private static final int MOST_HASHES = 256;

    /** A file passes if its filter holds all the hashes of any one of the alternatives. */
    private record Probe(FileFilter filter, String name, List<long[]> alternatives) {}

    private final List<Probe> probes = new ArrayList<>();
    private final Supplier<FileFilters> stored;

    FilterProbes(Box box, List<FileFilter> filters, Supplier<FileFilters> stored) {
        this.stored = stored;
        for (FileFilter filter : filters) {
            int column = filter.column().id();
            box.points(column)
                    .filter(points -> points.size() <= MOST_VALUES)
                    .ifPresent(points -> add(filter, points.stream().map(point -> hashes(filter, point.value()))));
            for (Box.Part part : filter.findsParts() ? box.parts() : Set.<Box.Part>of()) {
                if (part.column() == column) {
                    add(filter, Stream.of(hashes(filter, part.value())));
                }
            }
        }
    }

    /** By the filters of these columns alone. */
    boolean pass(DataFile file, List<Column> tested) {
        return probes.stream()
                .filter(probe -> tested.stream()
                        .anyMatch(
                                column -> column.id() == probe.filter().column().id()))
                .allMatch(probe -> probe.alternatives().stream().anyMatch(holder(file, probe)));
    }

    /** NULL and short texts have no hashes, so no filter can rule them out. */
    private void add(FileFilter filter, Stream<long[]> wanted) {
        List<long[]> alternatives = wanted.toList();
        if (alternatives.stream().allMatch(hashes -> hashes.length > 0)) {
            probes.add(new Probe(filter, filter.name(), alternatives));
        }
    }

    /** The rows of an inline file are at hand, and stand in for its filter. */
    private Predicate<long[]> holder(DataFile file, Probe probe) {
        if (!(file.content() instanceof Content.Inline inline)) {
            return stored.get().find(FileFilters.Key.of(file, probe.name()));
        }
        Column column = probe.filter().column();
        if (!file.holds(column)) {
            return hashes -> true;
        }
        int place = List.copyOf(file.columns().keySet()).indexOf(column.id());
        Set<Long> held = new HashSet<>();
        inline.rows().forEach(row -> probe.filter().hashes(row.get(place), held::add));
        return hashes -> Arrays.stream(hashes).allMatch(held::contains);
    }

    private static long[] hashes(FileFilter filter, @Nullable Object value) {
        LongStream.Builder hashes = LongStream.builder();
        filter.hashes(value, hashes);
        return hashes.build().distinct().limit(MOST_HASHES).toArray();
    }
}
