package dev.tarn.query.scan;

import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.engine.Inputs;
import dev.tarn.storage.Reads;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;

/** Has the statement run again, on other copies, if a data file is deleted or damaged while the engine reads it. */
record FileWatch(Reads reads) implements Inputs.Watched {
    @Override
    public void check() {
        reads.findChanged().ifPresent(path -> {
            throw new StaleSnapshotException(new TarnException(
                    ErrorCode.DAMAGED,
                    "The data file " + path + " changed while the statement was reading it",
                    "Run the statement again."));
        });
    }

    @Override
    public boolean haveOtherCopies() {
        return reads.haveOtherCopies();
    }

    @Override
    public void close() {
        reads.close();
    }
}
