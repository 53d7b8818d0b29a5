package dev.tarn.query;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.engine.Engine;
import dev.tarn.engine.SpillFolders;
import dev.tarn.query.cache.ParseCache;
import dev.tarn.query.cache.PlanCache;
import dev.tarn.query.cache.ResultCache;
import dev.tarn.query.hot.CopySummary;
import dev.tarn.query.hot.HotCopies;
import dev.tarn.query.lookup.RowFiles;
import dev.tarn.query.usage.ShortcutCounts;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What a process keeps from one statement to the next to make queries faster. Losing it changes no answer. */
public record Shortcuts(
        HotCopies hotCopies,
        RowFiles rowFiles,
        ParseCache trees,
        PlanCache plans,
        ResultCache results,
        ShortcutCounts counts)
        implements AutoCloseable {
    private static final int ROW_FILE_SHARES = 4;

    /** Its files lie in {@code spill}, where copies take at most the budget's bytes, and row files a quarter as many. */
    public static Shortcuts open(Catalog catalog, Engine engine, Path spill, ToLongFunction<Snapshot> budget) {
        ToLongFunction<Snapshot> ofRowFiles = snapshot -> budget.applyAsLong(snapshot) / ROW_FILE_SHARES;
        return new Shortcuts(
                new HotCopies(catalog, engine.connect(), SpillFolders.nameIn(spill), budget),
                new RowFiles(catalog, engine.connect(), spill, ofRowFiles),
                new ParseCache(),
                new PlanCache(),
                new ResultCache(),
                new ShortcutCounts());
    }

    public List<CopySummary> copies() {
        return Stream.concat(hotCopies.summaries().stream(), rowFiles.summaries().stream())
                .toList();
    }

    /** Call it once no statement runs any more. */
    @Override
    public void close() {
        try (hotCopies) {
            rowFiles.close();
        }
    }
}
