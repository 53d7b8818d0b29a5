package dev.tarn.query.prune;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How large the exact numbers that a query scans can be, by the bounds of the files that it reads. */
public final class ColumnLimits {
    private final Map<Plan.Scan, Selection> selections;

    private final ShortcutUse use;

    public ColumnLimits(Map<Plan.Scan, Selection> selections, ShortcutUse use) {
        this.use = use;
        this.selections = selections;
    }

    /** A number that the column's absolute value never exceeds, if it comes straight from a table. */
    public Optional<BigDecimal> of(Symbol symbol) {

        for (Map.Entry<Plan.Scan, Selection> scan : selections.entrySet()) {
            Column column = scan.getKey().column(symbol).orElse(null);
            if (column != null) {
                // The parts of a sum may each be smaller than the whole.
                return column.aggregation() == Aggregation.SUM
                        ? Optional.empty()
                        : limit(scan.getValue().files(), column);
            }
        }
        return Optional.empty();
    }

    private Optional<BigDecimal> limit(List<DataFile> files, Column column) {
        BigDecimal limit = BigDecimal.ZERO;
        for (DataFile file : files) {
            ColumnBounds bounds = file.bounds(column).orElse(null);
            if (bounds != null
                    && bounds.least() instanceof Number least
                    && bounds.greatest() instanceof Number greatest) {
                limit = limit.max(size(least)).max(size(greatest));
            } else if (bounds == null || bounds.nulls() < file.statistics().rows()) {
                return Optional.empty();
            }
        }
        use.note(Shortcut.DECIMAL_BOUNDS);
        return Optional.of(limit);
    }

    private static BigDecimal size(Number number) {
        return new BigDecimal(number.toString()).abs();
    }
}
