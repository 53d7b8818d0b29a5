package dev.tarn.write;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.Staging;

/** Durable files that no reader sees yet. Unless a commit has taken them when this is closed, clean-up deletes them. */
public final class StagedWrite implements AutoCloseable {
    private final Staging staging;
    private final Staging.Sealed files;
    private final long rows;

    StagedWrite(Staging staging, Staging.Sealed files, long rows) {
        this.staging = staging;
        this.files = files;
        this.rows = rows;
    }

    /** The rows in the files, which leaves out those that a lenient write found no place for. */
    public long rows() {
        return rows;
    }

    public void addTo(Change change) {
        change.addFiles(files);
    }

    @Override
    public void close() {
        staging.close();
    }
}
