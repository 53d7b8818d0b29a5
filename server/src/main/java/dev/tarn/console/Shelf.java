package dev.tarn.console;

import com.google.common.io.BaseEncoding;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The console's private files, each in a folder of its own. They are bounded in number, bytes and time. */
final class Shelf {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int SECRET_BYTES = 20;

    enum Kind {
        RESULT(32, Duration.ofMinutes(30), "Run the statement again."),
        UPLOAD(2, Duration.ofMinutes(30), "Choose the file again."),
        DOWNLOAD(4, Duration.ofMinutes(2), "Ask for it again.");

        private final int mostPerDesk;
        private final Duration idleLife;
        private final String remedy;

        Kind(int mostPerDesk, Duration idleLife, String remedy) {
            this.mostPerDesk = mostPerDesk;
            this.idleLife = idleLife;
            this.remedy = remedy;
        }
    }

    /** An item belongs to one desk, and counts against the bytes of that desk's user. */
    record Owner(long user, String token) {}

    private final Path root;
    private final InstantSource clock;

    /** The longest unused comes first. */
    private final Map<String, Item> items = new LinkedHashMap<>(16, 0.75f, true);

    Shelf(Path root, InstantSource clock) {
        this.root = root;
        this.clock = clock;
    }

    static String newSecret() {
        byte[] secret = new byte[SECRET_BYTES];
        RANDOM.nextBytes(secret);
        return BaseEncoding.base16().lowerCase().encode(secret);
    }

    /** An empty item, which goes when it is closed unless it has been filled. */
    synchronized Item add(Owner owner, Kind kind, long userBytes) {
        Item item = new Item(owner, kind, userBytes);
        try {
            Files.createDirectories(item.folder);
        } catch (IOException failure) {
            throw Disk.failure("make " + item.folder, failure);
        }
        items.put(item.id, item);
        return item;
    }

    /** The item stays until it is closed. Another desk's is as unknown as one that has expired. */
    Item take(String id, Kind kind, Owner owner) {
        return take(id, kind, item -> item.owner.equals(owner));
    }

    /** A browser fetches it with no header, so its name is all the proof there is, and works once. */
    synchronized Item takeDownload(String id) {
        Item item = take(id, Kind.DOWNLOAD, any -> true);
        item.spent = true;
        return item;
    }

    synchronized void removeAll(Owner owner) {
        items.values().stream().filter(item -> item.owner.equals(owner)).forEach(item -> item.spent = true);
        expire();
    }

    synchronized void expire() {
        idle(Item::isOver).forEach(this::delete);
    }

    private synchronized Item take(String id, Kind kind, Predicate<Item> allowed) {
        Item item = items.get(id);
        if (item == null || item.kind != kind || item.content == null || item.isOver() || !allowed.test(item)) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FILE, "The " + Names.fold(kind.name()) + " is no longer kept", kind.remedy);
        }
        item.users++;
        return item;
    }

    private List<Item> idle(Predicate<Item> wanted) {
        return items.values().stream()
                .filter(item -> item.users == 0 && wanted.test(item))
                .toList();
    }

    private long bytes(Predicate<Item> wanted) {
        return items.values().stream()
                .filter(wanted)
                .mapToLong(item -> item.bytes)
                .sum();
    }

    private void delete(Item item) {
        items.remove(item.id);
        try {
            MoreFiles.deleteRecursively(item.folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException failure) {
            LoggerFactory.getLogger(Shelf.class)
                    .warn("{} stays until the server stops: {}", item.folder, failure.toString());
        }
    }

    /** Files come and go while the engine writes, so nothing here fails for a missing one. */
    private static long size(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(Shelf::size).sum();
    }

    final class Item implements AutoCloseable {
        private final String id = newSecret();
        private final Path folder = root.resolve(UUID.randomUUID().toString());
        private final Owner owner;
        private final Kind kind;
        private final long userBytes;
        private Instant used = clock.instant();
        private int users = 1;
        private long bytes;
        private boolean spent;
        private @Nullable Object content;

        private Item(Owner owner, Kind kind, long userBytes) {
            this.owner = owner;
            this.kind = kind;
            this.userBytes = userBytes;
        }

        String id() {
            return id;
        }

        Path folder() {
            return folder;
        }

        <T> T content(Class<T> type) {
            synchronized (Shelf.this) {
                return type.cast(Objects.requireNonNull(content));
            }
        }

        /** Keeps the item, with this description of its files, in place of the desk's oldest if it has too many. */
        void fill(Object description) {
            synchronized (Shelf.this) {
                requireRoom();
                content = description;
                List<Item> others = idle(item -> item.owner.equals(owner) && item.kind == kind);
                others.subList(0, Math.max(0, others.size() + 1 - kind.mostPerDesk))
                        .forEach(Shelf.this::delete);
            }
        }

        /** Drops the user's older items if this one needs their room. All items together leave half of the free disk. */
        void requireRoom() {
            synchronized (Shelf.this) {
                bytes = size(folder.toFile());
                Predicate<Item> own = item -> item.owner.user() == owner.user();
                Iterator<Item> older = idle(own).iterator();
                while (bytes(own) > userBytes
                        || bytes(any -> true) > root.toFile().getUsableSpace()) {
                    if (bytes > userBytes || !older.hasNext()) {
                        throw tooLarge(bytes(own) > userBytes);
                    }
                    delete(older.next());
                }
            }
        }

        @Override
        public void close() {
            synchronized (Shelf.this) {
                used = clock.instant();
                users--;
                if (users == 0 && (spent || content == null)) {
                    delete(this);
                }
            }
        }

        private boolean isOver() {
            return spent || (users == 0 && used.plus(kind.idleLife).isBefore(clock.instant()));
        }

        private TarnException tooLarge(boolean forUser) {
            String room = forUser ? "console_bytes (" + userBytes + ")" : "half of the server's free disk";
            return new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The " + Names.fold(kind.name()) + " does not fit in " + room,
                    kind == Kind.UPLOAD
                            ? "Use Stream Load, or tarn load."
                            : "Add a LIMIT, or write the rows to a catalog with CREATE TABLE … AS.");
        }
    }
}
