package dev.tarn.query.hot;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.schema.Column;
import dev.tarn.storage.Storage;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides what each copy holds, within the budget, and when one is made anew. It is for one thread at a time. */
final class CopyKeeper {
    /** A copy in use is not given up for another, or two that do not fit together would be built in turn for ever. */
    private static final Duration LEAST_IDLE_TIME = Duration.ofMinutes(1);

    /** Each is an open file. */
    private static final int MOST_COPIES = 256;

    private static final int MOST_SPARE_SLOTS = 1000;
    private static final int MEMORY_SHARES = 3;

    private final Storage storage;
    private final Path folder;
    private final Collection<HotIndex> indexes;
    private final List<HotCopy> onDisk = new ArrayList<>();
    private long copiesMade;

    CopyKeeper(Storage storage, Path folder, Collection<HotIndex> indexes) {
        this.storage = storage;
        this.folder = folder;
        this.indexes = indexes;
    }

    /** Brings the copy up to this state of its index. False if some work is left for later. */
    boolean refresh(HotIndex hot, Table index, long budget, EngineConnection engine) {
        CopyWriter writer = new CopyWriter(storage, engine);
        Holdings held = hot.copy().map(HotCopy::holdings).orElse(Holdings.NONE);
        Set<Long> heldPartitions = held.files().values().stream()
                .map(file -> file.file().partitionId())
                .collect(Collectors.toSet());
        List<Partition> partitions = hot.demand().partitions(index, heldPartitions);
        List<Column> columns = hot.demand().columns(index);
        if (partitions.isEmpty() || budget == 0) {
            hot.replaceCopy(null);
            return true;
        }
        HotCopy kept = hot.copy().filter(copy -> copy.has(index, columns)).orElse(null);
        CopyLayout layout = writer.layout(filesOf(partitions), columns, engine.memoryLimit() / MEMORY_SHARES);
        List<DataFile> files = filesOf(fitting(hot, partitions, layout.bytesPerRow(), budget));
        if (files.isEmpty()) {
            hot.replaceCopy(null);
            return true;
        }
        if (kept != null && !isWorthRebuilding(held, files)) {
            return follow(kept, files, writer);
        }
        HotCopy fresh = new HotCopy(makeFolder(), ++copiesMade, index, columns);
        onDisk.add(fresh);
        try {
            writer.create(fresh, layout);
        } catch (RuntimeException failure) {
            fresh.retire();
            throw failure;
        }
        follow(fresh, files, writer);
        hot.underestimatedBy(
                fresh.bytes() - (long) (layout.bytesPerRow() * fresh.holdings().rows()));
        hot.replaceCopy(fresh);
        return true;
    }

    /** Gives up copies until the rest fit, the pinned ones last, and deletes those that nobody reads any more. */
    void tidy(long budget, EngineConnection engine) {
        if (bytesOf(indexes) > budget) {
            for (HotIndex hot : byNeed()) {
                if (bytesOf(indexes) > budget) {
                    evict(hot);
                }
            }
        }
        for (HotCopy copy : List.copyOf(onDisk)) {
            if (copy.canBeDeleted()) {
                onDisk.remove(copy);
                new CopyWriter(storage, engine).delete(copy);
            }
        }
    }

    void deleteAll(EngineConnection engine) {
        onDisk.forEach(HotCopy::retire);
        tidy(0, engine);
        folder.toFile().delete();
    }

    /** A copy that failed midway may hold rows that its holdings do not list. */
    private static boolean follow(HotCopy copy, List<DataFile> files, CopyWriter writer) {
        try {
            return writer.follow(copy, files);
        } catch (RuntimeException failure) {
            copy.retire();
            throw failure;
        }
    }

    /** Removed rows keep their space and cost scans time, and appended ones stand apart from their partitions. */
    private static boolean isWorthRebuilding(Holdings held, List<DataFile> files) {
        long staying = held.keeping(files).rows();
        long wanted = files.stream().mapToLong(DataFile::rows).sum();
        return staying * 3 < held.rowsAdded() * 2
                || staying * 2 < wanted
                || held.slots() > 2 * files.size() + MOST_SPARE_SLOTS;
    }

    /** The last of the partitions, which are the newest, as far as there is room. */
    private List<Partition> fitting(HotIndex hot, List<Partition> partitions, double bytesPerRow, long budget) {
        double needed =
                bytesPerRow * partitions.stream().mapToLong(Partition::rows).sum();
        boolean pinned = Demand.isPinned(hot.lastSeen());
        for (HotIndex other : needed > room(hot, budget) ? byNeed() : List.<HotIndex>of()) {
            boolean yields = !Demand.isPinned(other.lastSeen())
                    && (pinned || other.idleTime().compareTo(LEAST_IDLE_TIME) > 0);
            if (other != hot && yields && needed > room(hot, budget)) {
                evict(other);
            }
        }
        double room = room(hot, budget);
        int first = partitions.size();
        while (first > 0 && (room -= bytesPerRow * partitions.get(first - 1).rows()) >= 0) {
            first--;
        }
        return partitions.subList(first, partitions.size());
    }

    /** Copies leave at least half of the disk's free space to loads and spills. */
    private long room(HotIndex hot, long budget) {
        List<HotIndex> others = indexes.stream()
                .filter(other -> other != hot && other.copy().isPresent())
                .toList();
        long ofDisk = (makeFolder().toFile().getUsableSpace() + bytesOf(indexes)) / 2;
        return others.size() >= MOST_COPIES ? 0 : Math.min(budget, ofDisk) - bytesOf(others) - hot.underestimate();
    }

    /** Those that have a copy, the least needed first. */
    private List<HotIndex> byNeed() {
        record Ranked(HotIndex hot, boolean pinned, Duration idle) {}
        return indexes.stream()
                .filter(hot -> hot.copy().isPresent())
                .map(hot -> new Ranked(hot, Demand.isPinned(hot.lastSeen()), hot.idleTime()))
                .sorted(Comparator.comparing(Ranked::pinned).thenComparing(Ranked::idle, Comparator.reverseOrder()))
                .map(Ranked::hot)
                .toList();
    }

    private static void evict(HotIndex hot) {
        hot.replaceCopy(null);
        hot.demand().forget();
    }

    private static long bytesOf(Collection<HotIndex> some) {
        return some.stream()
                .flatMap(hot -> hot.copy().stream())
                .mapToLong(HotCopy::bytes)
                .sum();
    }

    private static List<DataFile> filesOf(List<Partition> partitions) {
        return partitions.stream()
                .flatMap(partition -> partition.files().stream())
                .toList();
    }

    private Path makeFolder() {
        try {
            return Files.createDirectories(folder);
        } catch (IOException failure) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot make " + folder + ": " + failure, "Check the disk.")
                    .because(failure);
        }
    }
}
