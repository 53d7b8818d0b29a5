package dev.tarn.formats;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Files and their format, not yet opened. A load may read them more than once, with growing care. */
public record FileSource(FileReaders readers, List<InputFile> files, FileFormat format, Origin origin) {
    public FileTable read(Care care) {
        return readers.read(files, format, origin, care);
    }

    /** Does the work on the engine's own reading, and again on an exact one if the engine stumbles over the text. */
    public <T> T with(Function<FileTable, T> work) {
        FileTable quick = read(Care.QUICK);
        try {
            return work.apply(quick);
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.INVALID_FILE || !(format instanceof FileFormat.Text)) {
                throw failure;
            }
            return work.apply(read(Care.EXACT));
        }
    }

    /** Leaves out the files that cannot even be divided into rows, and tells of each. */
    public FileSource readable(BiConsumer<InputFile, TarnException> unreadable) {
        List<InputFile> kept = new ArrayList<>();
        for (InputFile file : files) {
            try {
                if (!readers.scans(List.of(file), format, origin, Care.MARKED).isEmpty()) {
                    kept.add(file);
                }
            } catch (TarnException failure) {
                if (failure.code() != ErrorCode.INVALID_FILE) {
                    throw failure;
                }
                unreadable.accept(file, failure);
            }
        }
        return new FileSource(readers, kept, format, origin);
    }
}
