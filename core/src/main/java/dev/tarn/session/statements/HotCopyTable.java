package dev.tarn.session.statements;

import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.query.hot.CopySummary;
import dev.tarn.types.DataType;

/** {@code information_schema.hot_copies}: this process's copies of the tables that the reader may see whole. */
final class HotCopyTable {
    private HotCopyTable() {}

    static SystemTable<CopySummary> of(StatementContext context) {
        Listing<CopySummary> listing = new Listing<CopySummary>()
                .text("TABLE_SCHEMA", copy -> copy.index().database())
                .text("TABLE_NAME", copy -> copy.index().name())
                .text("ROLLUP_NAME", copy -> copy.index().rollupName().orElse(null))
                .text("KIND", CopySummary::kind)
                .text("COLUMN_NAMES", copy -> String.join(",", copy.columns()))
                .number("TABLE_ROWS", CopySummary::rows)
                .number("BYTES", CopySummary::bytes)
                .column("PINNED", DataType.BOOLEAN, CopySummary::pinned)
                .column("BEHIND", DataType.BOOLEAN, CopySummary::behind);
        Rights rights = context.access().rights();
        return new SystemTable<>(
                listing,
                () -> context.session().shortcuts().copies().stream()
                        .filter(copy -> rights.seesAllOf(Securable.of(copy.index())))
                        .toList());
    }
}
