package dev.tarn.query.prune;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Symbol;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How large the exact numbers that a query scans can be, by the bounds of the files that it reads. */
public final class ColumnLimits {
    private final Map<Plan.Scan, Selection> selections;

    public ColumnLimits(Map<Plan.Scan, Selection> selections) {
        this.selections = selections;
    }

    /** A number that the column's absolute value never exceeds, if it comes straight from a table. */
    public Optional<BigDecimal> of(Symbol symbol) {

        for (Map.Entry<Plan.Scan, Selection> scan : selections.entrySet()) {
            int index = scan.getKey().outputs().indexOf(symbol);
            if (index >= 0) {
                return limit(
                        scan.getValue().files(),
                        scan.getKey().table().definition().columns().get(index).id());
            }
        }
        return Optional.empty();
    }

    private static Optional<BigDecimal> limit(List<DataFile> files, int columnId) {
        BigDecimal limit = BigDecimal.ZERO;
        for (DataFile file : files) {
            ColumnBounds bounds = file.statistics().columns().get(columnId);
            if (bounds != null
                    && bounds.least() instanceof Number least
                    && bounds.greatest() instanceof Number greatest) {
                limit = limit.max(size(least)).max(size(greatest));
            } else if (bounds == null || bounds.nulls() < file.rows()) {
                return Optional.empty();
            }
        }
        return Optional.of(limit);
    }

    private static BigDecimal size(Number number) {
        return new BigDecimal(number.toString()).abs();
    }
}
