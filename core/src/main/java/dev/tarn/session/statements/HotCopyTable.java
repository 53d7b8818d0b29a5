package dev.tarn.session.statements;

import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.query.hot.HotCopies.Summary;
import dev.tarn.types.DataType;

/** {@code information_schema.hot_copies}: this process's copies of the tables that the reader may see whole. */
final class HotCopyTable {
    private HotCopyTable() {}

    static SystemTable<Summary> of(StatementContext context) {
        Listing<Summary> listing = new Listing<Summary>()
                .text("TABLE_SCHEMA", copy -> copy.index().database())
                .text("TABLE_NAME", copy -> copy.index().name())
                .text("ROLLUP_NAME", copy -> copy.index().rollupName().orElse(null))
                .text("COLUMN_NAMES", copy -> String.join(",", copy.columns()))
                .number("TABLE_ROWS", Summary::rows)
                .number("BYTES", Summary::bytes)
                .column("PINNED", DataType.BOOLEAN, Summary::pinned)
                .column("BEHIND", DataType.BOOLEAN, Summary::behind);
        Rights rights = context.access().rights();
        return new SystemTable<>(
                listing,
                () -> context.session().shortcuts().hotCopies().summaries().stream()
                        .filter(copy -> rights.seesAllOf(Securable.of(copy.index())))
                        .toList());
    }
}
