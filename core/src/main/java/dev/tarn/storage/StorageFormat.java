package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.function.Supplier;

/**
 * The version of all that a warehouse keeps: the catalog's tables and encodings, the data files, backups and journals. It
 * rises with every change that an earlier release would misread.
 */
public final class StorageFormat {
    /** The last migration leaves this in TARN_WAREHOUSE.FORMAT. */
    public static final int CURRENT = 1;

    private StorageFormat() {}

    /** @param subject what has the format, to begin a sentence */
    public static void requireKnown(long format, Supplier<String> subject) {
        if (format > CURRENT) {
            throw new TarnException(
                    ErrorCode.UNSUPPORTED,
                    subject.get() + " has format " + format + ", and this Tarn reads up to " + CURRENT,
                    "Use the newer Tarn that wrote it. Nothing was changed.");
        }
    }
}
