package dev.tarn.catalog;

import com.google.common.io.ByteSource;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.StorageFormat;
import dev.tarn.storage.Store;
import dev.tarn.types.Names;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file in a backend's {@code catalog} folder: a copy of the catalog as of version {@code last}, or the journal's entries
 * from {@code first} to {@code last}. Each recovery starts a new generation, as the old one may have gone further elsewhere.
 * Later formats must keep the form of the name, which is how an earlier Tarn knows to leave them alone.
 */
record MirrorFile(String path, long generation, long first, long last, Instant written, Kind kind, long format) {
    static final Comparator<MirrorFile> BY_AGE = Comparator.comparingLong(MirrorFile::generation)
            .thenComparingLong(MirrorFile::last)
            .thenComparing(MirrorFile::written);

    private static final Pattern NAME = Pattern.compile(
            ".*/(\\d{1,18})-(\\d{1,18})-(\\d{1,18})-(\\d{1,18})-\\w+-f(\\d{1,9})\\.(copy|journal)(\\.part)?");

    enum Kind {
        COPY,
        JOURNAL,
        UNFINISHED
    }

    /** A name that no other process takes. */
    static MirrorFile create(long generation, long first, long last, Kind kind) {
        String path = OwnFiles.CATALOG_COPY + "/" + generation + "-" + first + "-" + last + "-"
                + System.currentTimeMillis() + "-"
                + Integer.toHexString(ThreadLocalRandom.current().nextInt()) + "-f" + StorageFormat.CURRENT + "."
                + Names.fold(kind.name());
        return parse(path).orElseThrow();
    }

    /** The oldest first. */
    static List<MirrorFile> list(Store store) throws IOException {
        return store.list(OwnFiles.CATALOG_COPY).stream()
                .flatMap(path -> parse(path).stream())
                .sorted(BY_AGE)
                .toList();
    }

    boolean follows(long version) {
        return kind == Kind.JOURNAL && first <= version + 1 && version < last;
    }

    /** The content of a journal, unless it is gone or damaged. */
    Optional<ByteSource> entries(Store store) throws IOException {
        return store.read(path).map(ByteSource::wrap).filter(Records::areIntact);
    }

    private static Optional<MirrorFile> parse(String path) {
        Matcher name = NAME.matcher(path);
        if (!name.matches()) {
            return Optional.empty();
        }
        return Optional.of(new MirrorFile(
                path,
                Long.parseLong(name.group(1)),
                Long.parseLong(name.group(2)),
                Long.parseLong(name.group(3)),
                Instant.ofEpochMilli(Long.parseLong(name.group(4))),
                name.group(7) != null ? Kind.UNFINISHED : name.group(6).equals("copy") ? Kind.COPY : Kind.JOURNAL,
                Long.parseLong(name.group(5))));
    }
}
