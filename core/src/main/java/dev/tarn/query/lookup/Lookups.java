package dev.tarn.query.lookup;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.hot.HotReader;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One statement's use of the row files. */
public record Lookups(
        RowFiles rowFiles, HotReader.Mode mode, Snapshot snapshot, EngineConnection engine, ShortcutUse use) {
    /** The look-up's rows in these files. Empty if the engine must find them. */
    public Optional<List<List<@Nullable Object>>> find(KeyLookup lookup, List<DataFile> files) {
        // A transaction's own files have no lasting ids.
        if (mode == HotReader.Mode.OFF || snapshot.showsUncommitted()) {
            return Optional.empty();
        }
        Table table = lookup.scan().table();
        Optional<List<List<@Nullable Object>>> found = new RowFinder(lookup, rowFiles)
                .find(
                        files,
                        file -> mode == HotReader.Mode.ALWAYS
                                ? rowFiles.made(table, file, snapshot, engine)
                                : rowFiles.of(table, file));
        found.ifPresent(rows -> use.note(Shortcut.KEY_LOOKUP));
        return found;
    }
}
