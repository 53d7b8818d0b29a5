package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.CopyErrors;
import dev.tarn.formats.Care;
import dev.tarn.formats.FileSource;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.OnError;
import dev.tarn.formats.RejectedRows;
import dev.tarn.formats.RowSource;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.Load;
import dev.tarn.write.Rehearsal;
import dev.tarn.write.Sieve;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sorts the files of a COPY INTO that goes on past errors: what is loaded, and what is rejected. */
final class TolerantCopy {
    private static final int KEPT_PER_STATEMENT = 10_000;
    private static final int LEAST_KEPT_PER_FILE = 10;

    private final FileLoad fileLoad;
    private final OnError onError;
    private final CopyErrors.Job job;
    private final Map<CopyErrors.BadFile, List<CopyErrors.BadRow>> badFiles = new LinkedHashMap<>();
    private int room = KEPT_PER_STATEMENT;

    TolerantCopy(FileLoad fileLoad, OnError onError, CopyErrors.Job job) {
        this.fileLoad = fileLoad;
        this.onError = onError;
        this.job = job;
    }

    /** Whether single rows or files may be the cause. */
    static boolean getsPast(TarnException failure) {
        return List.of(ErrorCode.INVALID_FILE, ErrorCode.INVALID_VALUE, ErrorCode.NO_PARTITION)
                .contains(failure.code());
    }

    /** The rows to load, if any file is left. */
    Optional<Load> sort(FileSource source) {
        FileSource readable = source.readable((file, failure) -> reject(
                file.name(),
                0,
                1,
                List.of(new CopyErrors.BadRow(null, null, null, String.valueOf(failure.getMessage())))));
        if (readable.files().isEmpty()) {
            return Optional.empty();
        }
        FileTable read = readable.read(Care.MARKED);
        FileTable files = fileLoad.withSettledDates(read).orElse(read);
        Rehearsal rehearsal = fileLoad.rehearse(fileLoad.load(files));
        List<FileTable.Part> parts = files.parts();
        List<String> names = files.fileNames();
        List<Integer> kept = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Rehearsal.Findings found =
                    rehearsal.examine(parts.get(i), files.marked(), Math.max(room, LEAST_KEPT_PER_FILE));
            boolean loads = found.rejected() == 0 || onError == OnError.CONTINUE;
            if (loads) {
                kept.add(i);
            }
            if (found.rejected() > 0) {
                reject(names.get(i), loads ? found.rows() - found.rejected() : 0, found.rejected(), found.first());
            }
        }
        return kept.isEmpty() ? Optional.empty() : Optional.of(load(files.only(kept)));
    }

    long rejectedRows() {
        return badFiles.keySet().stream()
                .mapToLong(CopyErrors.BadFile::rejected)
                .sum();
    }

    List<CopyErrors.BadRow> firstRejected(int most) {
        return badFiles.values().stream().flatMap(List::stream).limit(most).toList();
    }

    void record(Change change) {
        change.addCopyErrors(badFiles);
    }

    private Load load(FileTable files) {
        Load all = fileLoad.load(files);
        if (onError == OnError.SKIP_FILE) {
            return all;
        }
        RowSource rows = all.rows();
        int line = files.columns().size();
        String wellFormed = "SELECT * FROM (" + rows.sql() + ") WHERE " + RowSource.column(line + 1) + " IS NULL";
        return new Load(
                new RowSource(wellFormed, rows.fields(), rows.estimatedRows()),
                List::of,
                all.columns(),
                all.partitions(),
                all.fitting(),
                new Sieve(line, "line", new RejectedRows()));
    }

    private void reject(String file, long loaded, long rejected, List<CopyErrors.BadRow> first) {
        badFiles.put(new CopyErrors.BadFile(job, badFiles.size(), file, loaded, rejected), first);
        room -= first.size();
    }
}
