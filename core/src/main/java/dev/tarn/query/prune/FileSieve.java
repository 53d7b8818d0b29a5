package dev.tarn.query.prune;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rules single files out by their columns' bounds, their range of short keys and their Bloom filters. */
final class FileSieve {
    private record Wanted(Box box, FilterProbes probes) {}

    private final TableDefinition table;
    private final List<Integer> shortKey;
    private final List<Wanted> alternatives;
    private final ShortcutUse use;

    FileSieve(TableDefinition table, Region region, Function<Box, FilterProbes> probing, ShortcutUse use) {
        this.table = table;
        this.shortKey = table.shortKeyColumns().stream().map(Column::id).toList();
        this.alternatives = region.boxes().stream()
                .map(box -> new Wanted(box, probing.apply(box)))
                .toList();
        this.use = use;
    }

    /** Whether the file has no row of the region, to judge by its keys and these columns alone. */
    boolean rulesOut(DataFile file, List<Column> tested) {
        Shortcut reason = Shortcut.BOUNDS_PRUNING;
        for (Wanted wanted : alternatives) {
            reason = reasonAgainst(wanted, file, tested);
            if (reason == null) {
                return false;
            }
        }
        use.note(reason);
        return true;
    }

    private @Nullable Shortcut reasonAgainst(Wanted wanted, DataFile file, List<Column> tested) {
        if (!touchesBounds(wanted.box(), file, tested)) {
            return Shortcut.BOUNDS_PRUNING;
        }
        if (!touchesKeys(wanted.box(), file)) {
            return Shortcut.KEY_PRUNING;
        }
        return wanted.probes().pass(file, tested) ? null : Shortcut.FILTER_PRUNING;
    }

    private static boolean touchesBounds(Box box, DataFile file, List<Column> tested) {
        for (Column column : tested) {
            RangeSet<Point> wanted = box.columns().get(column.id());
            ColumnBounds bounds = wanted == null ? null : file.bounds(column).orElse(null);
            if (wanted != null
                    && bounds != null
                    && !touches(wanted, bounds, file.statistics().rows())) {
                return false;
            }
        }
        return true;
    }

    private static boolean touches(RangeSet<Point> wanted, ColumnBounds bounds, long rows) {
        Range<Point> held = bounds.least() == null ? Point.NOT_NULL : Range.atLeast(new Point(bounds.least()));
        if (bounds.greatest() != null) {
            held = held.intersection(Range.atMost(new Point(bounds.greatest())));
        }
        return (bounds.nulls() > 0 && wanted.contains(Point.NULL))
                || (bounds.nulls() < rows && wanted.intersects(held));
    }

    private boolean touchesKeys(Box box, DataFile file) {
        List<@Nullable Object> least = file.statistics().leastKey();
        List<@Nullable Object> greatest = file.statistics().greatestKey();
        return Math.max(least.size(), greatest.size()) > shortKey.size()
                || !isSortedAsNow(file)
                || box.touches(shortKey, new Box.Edge(least, true), new Box.Edge(greatest, true));
    }

    /** A file's range of short keys means nothing once the table's leading columns have changed. CLUSTER BY never does. */
    private boolean isSortedAsNow(DataFile file) {
        Iterator<Integer> held = file.columns().keySet().iterator();
        return table.shortKeyColumns().stream()
                .allMatch(key -> file.holds(key) && (table.isClustered() || held.next() == key.id()));
    }
}
