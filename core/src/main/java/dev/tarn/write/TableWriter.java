package dev.tarn.write;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.NewFile;
import dev.tarn.catalog.Staging;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import java.util.List;

/** Writes loads into tables. Writers share nothing but the commit, so they do not fail each other. */
public final class TableWriter {
    private final Catalog catalog;
    private final EngineConnection engine;

    public TableWriter(Catalog catalog, EngineConnection engine) {
        this.catalog = catalog;
        this.engine = engine;
    }

    /** Adds the rows in a commit of their own, and gives their number. */
    public long append(Table table, Load load) {
        try (StagedWrite write = stage(table, load)) {
            catalog.commit(write::addTo);
            return write.rows();
        }
    }

    /** Writes the files for a table or a draft, for a commit that holds other changes too. */
    public StagedWrite stage(Table table, Load load) {
        Staging staging = catalog.stage(table);
        try {
            List<NewFile> files = new DataFiles(table, staging.path(), engine).write(load);
            Staging.Sealed sealed = staging.seal(files);
            engine.checkNotCancelled();
            return new StagedWrite(
                    staging,
                    sealed,
                    files.stream().mapToLong(file -> file.statistics().rows()).sum());
        } catch (RuntimeException | Error failure) {
            staging.close();
            throw failure;
        }
    }
}
