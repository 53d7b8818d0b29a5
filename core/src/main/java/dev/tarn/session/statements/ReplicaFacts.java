package dev.tarn.session.statements;

import com.google.common.collect.Maps;
import dev.tarn.catalog.Backend;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.ListedFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.Tablet;
import dev.tarn.query.bind.Namespace;
import dev.tarn.syntax.tree.Identifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The replicas of one table's tablets, in all its indexes, with what each holds. */
final class ReplicaFacts {
    /** Doris's names. */
    enum Status {
        OK,
        /** Its backend is down. */
        DEAD,
        /** It lacks a file, or has a damaged one. */
        VERSION_ERROR,
        /** The partition asks for it, and no backend could take it. */
        MISSING
    }

    /** Stands for a replica that is missing. */
    static final Tablet.Replica NONE = new Tablet.Replica(-1, -1);

    /** A rollup shares its table's tablets, and shows them under ids that have its own in their high bits. */
    record Copy(long indexId, Tablet tablet, Tablet.Replica replica, long version, List<Share> shares) {
        long shown(long id) {
            return id < 0 ? id : (indexId << 40) + id;
        }

        long rows() {
            return shares.stream().mapToLong(Share::rows).sum();
        }

        long localBytes() {
            return shares.stream()
                    .filter(share -> !share.cold() && share.isAt(replica))
                    .mapToLong(Share::bytes)
                    .sum();
        }

        long remoteBytes() {
            return shares.stream().filter(Share::cold).mapToLong(Share::bytes).sum();
        }

        boolean isWhole() {
            return shares.stream().allMatch(share -> share.cold() || share.isAt(replica));
        }
    }

    /**
     * One bucket's part of a file, whose bytes are divided by rows.
     *
     * @param holders the backends with a good copy; null if the catalog itself holds the rows
     */
    record Share(
            long rows, long bytes, boolean cold, @Nullable Set<Long> holders) {
        boolean isAt(Tablet.Replica replica) {
            return holders == null || holders.contains(replica.backendId());
        }
    }

    private final Table table;
    private final Map<Long, List<Tablet>> tablets;
    private final Map<String, ListedFile> files;
    private final Set<Long> resources;

    ReplicaFacts(Table table, StatementContext context) {
        this.table = table;
        this.tablets = context.snapshot().tablets(table).stream().collect(Collectors.groupingBy(Tablet::partitionId));
        this.files = Maps.uniqueIndex(
                context.catalog().replicas().files(table.id()),
                file -> file.file().path());
        this.resources =
                context.snapshot().resources().stream().map(Backend::id).collect(Collectors.toSet());
    }

    List<Table> indexes() {
        return Stream.concat(Stream.of(table), table.rollups().stream()).toList();
    }

    /** Those of the named partitions, or of all. */
    List<Copy> copies(List<Identifier> partitions, boolean missingToo) {
        return indexes().stream()
                .flatMap(index -> copies(index, partitions, missingToo).stream())
                .toList();
    }

    List<Copy> copies(Table index, List<Identifier> partitions, boolean missingToo) {
        List<Copy> copies = new ArrayList<>();
        for (Partition partition : Namespace.partitions(index, partitions)) {
            Map<Integer, List<Share>> shares = sharesByBucket(partition);
            int wanted = missingToo ? partition.definition().replicas().total() : 0;
            for (Tablet tablet : tablets.getOrDefault(partition.id(), List.of())) {
                List<Tablet.Replica> replicas = new ArrayList<>(tablet.replicas());
                replicas.addAll(Collections.nCopies(Math.max(0, wanted - replicas.size()), NONE));
                replicas.forEach(replica -> copies.add(new Copy(
                        index.indexId(),
                        tablet,
                        replica,
                        partition.visibleVersion(),
                        shares.getOrDefault(tablet.bucket(), List.of()))));
            }
        }
        return copies;
    }

    /** Each cold file counts once, however many replicas its tablets have. */
    long remoteBytes(Table index) {
        return index.regularPartitions().stream()
                .flatMap(partition -> partition.files().stream())
                .filter(this::isCold)
                .mapToLong(DataFile::bytes)
                .sum();
    }

    private Map<Integer, List<Share>> sharesByBucket(Partition partition) {
        Map<Integer, List<Share>> buckets = new HashMap<>();
        for (DataFile file : partition.files()) {
            double bytesPerRow = (double) file.bytes() / file.statistics().rows();
            Set<Long> holders = file.isInline() ? null : holders(file);
            boolean cold = isCold(file);
            file.statistics()
                    .rowsByBucket()
                    .forEach((bucket, rows) -> buckets.computeIfAbsent(bucket, none -> new ArrayList<>())
                            .add(new Share(rows, Math.round(rows * bytesPerRow), cold, holders)));
        }
        return buckets;
    }

    private boolean isCold(DataFile file) {
        return !file.isInline() && !Collections.disjoint(holders(file), resources);
    }

    private Set<Long> holders(DataFile file) {
        return Optional.ofNullable(files.get(file.stored().path()))
                .map(ListedFile::goodCopies)
                .orElse(Set.of());
    }
}
