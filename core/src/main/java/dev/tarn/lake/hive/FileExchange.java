package dev.tarn.lake.hive;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import dev.tarn.catalog.Reservation;
import dev.tarn.catalog.Sql;
import dev.tarn.storage.Disk;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LakePlace;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The files that one INSERT adds to a table and takes from it. Reservations hide the new ones until the commit, and the
 * old ones after it. Closing this deletes whichever are hidden then, and after a crash clean-up does.
 */
final class FileExchange implements AutoCloseable {
    private final HiveLake lake;
    private final LakePlace home;
    private final Map<LakePlace, Share> shares = new LinkedHashMap<>();
    private final Closer closer = Closer.create();

    /** What happens below one place. */
    private record Share(LakePlace place, Reservation reservation, List<String> added, List<String> retired) {
        String keyOf(Folder folder, String relative) {
            return Keys.join(Keys.below(place.identity(), folder.place().identity()), relative);
        }
    }

    FileExchange(HiveLake lake, Folder home) {
        this.lake = lake;
        this.home = home.place();
    }

    /** It takes the local file away. */
    void add(Folder folder, NewFiles.File file) {
        Share share = shareOf(folder);
        String key = share.keyOf(folder, "part-" + UUID.randomUUID() + file.extension());
        Path staged = share.reservation().path().resolve(key);
        try {
            MoreFiles.createParentDirectories(staged);
            Files.move(file.path(), staged);
        } catch (IOException failure) {
            throw Disk.failure("write " + staged, failure);
        }
        share.added().add(key);
    }

    void retire(Folder folder, LakeFiles.Entry file) {
        Folder parent = folder.below(Keys.parent(folder.relative(file)));
        Share share = shareOf(parent);
        share.retired().add(share.keyOf(parent, parent.relative(file)));
    }

    /** @param transaction runs the work that it is given in one of the metastore's */
    void commit(Consumer<Consumer<Sql>> transaction) {
        Map<Reservation, List<String>> retired = new HashMap<>();
        for (Share share : shares.values()) {
            share.reservation().store(share.added(), lake.lease());
            retired.put(share.reservation(), share.retired());
        }
        lake.engine().checkNotCancelled();
        Reservation.commitAll(retired, transaction);
    }

    @Override
    public void close() {
        try {
            closer.close();
        } catch (IOException never) {
            throw new UncheckedIOException(never);
        }
    }

    /** A reservation deletes the folders that it leaves empty, but for its own. The table's folder must stay. */
    private Share shareOf(Folder folder) {
        boolean atHome = Keys.within(home.identity(), folder.place().identity());
        return shares.computeIfAbsent(atHome ? home : folder.root(), place -> {
            Reservation reservation = lake.lake().reserveForAdding(place);
            Closeable unused = closer.register(reservation::close);
            return new Share(place, reservation, new ArrayList<>(), new ArrayList<>());
        });
    }
}
