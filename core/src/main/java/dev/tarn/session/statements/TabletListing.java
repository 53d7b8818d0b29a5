package dev.tarn.session.statements;

import dev.tarn.catalog.Backend;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Tablet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Doris's columns of SHOW TABLETS, which has a row for each replica. */
final class TabletListing {
    /** A rollup shares its table's tablets, and shows them under ids that have its own in their high bits. */
    record Copy(long indexId, Tablet tablet, Tablet.Replica replica, long version, Contents contents) {
        long shown(long id) {
            return (indexId << 40) + id;
        }
    }

    /** What one bucket holds. */
    record Contents(long files, long rows, long bytes) {
        static final Contents NOTHING = new Contents(0, 0, 0);

        Contents plus(Contents other) {
            return new Contents(files + other.files, rows + other.rows, bytes + other.bytes);
        }
    }

    private TabletListing() {}

    static Listing<Copy> of(List<Backend> backends, Path dataDirectory) {
        Map<Long, String> paths = new HashMap<>();
        for (Backend backend : backends) {
            paths.put(backend.id(), dataDirectory.resolve(backend.location()).toString());
        }
        return new Listing<Copy>()
                .number("TabletId", copy -> copy.shown(copy.tablet().id()))
                .number("ReplicaId", copy -> copy.shown(copy.replica().id()))
                .number("BackendId", copy -> copy.replica().backendId())
                .fixed(null, "SchemaHash")
                .number("Version", Copy::version)
                .number("LstSuccessVersion", Copy::version)
                .fixed(null, "LstFailedVersion", "LstFailedTime")
                .number("LocalDataSize", copy -> copy.contents().bytes())
                .number("RemoteDataSize", copy -> 0)
                .number("RowCount", copy -> copy.contents().rows())
                .fixed("NORMAL", "State")
                .fixed(null, "LstConsistencyCheckTime", "CheckVersion")
                .number("VisibleVersionCount", copy -> copy.contents().files())
                .number("VersionCount", copy -> copy.contents().files())
                .fixed(null, "QueryHits", "PathHash")
                .text("Path", copy -> paths.get(copy.replica().backendId()))
                .fixed(null, "MetaUrl", "CompactionStatus", "CooldownReplicaId", "CooldownMetaId");
    }

    /** The replicas of those tablets that belong to these partitions. */
    static List<Copy> copies(List<Tablet> tablets, long indexId, List<Partition> partitions) {
        Map<Long, List<Tablet>> byPartition = new HashMap<>();
        for (Tablet tablet : tablets) {
            byPartition
                    .computeIfAbsent(tablet.partitionId(), id -> new ArrayList<>())
                    .add(tablet);
        }
        List<Copy> copies = new ArrayList<>();
        for (Partition partition : partitions) {
            Map<Integer, Contents> buckets = contentsByBucket(partition);
            for (Tablet tablet : byPartition.getOrDefault(partition.id(), List.of())) {
                Contents contents = buckets.getOrDefault(tablet.bucket(), Contents.NOTHING);
                tablet.replicas()
                        .forEach(replica ->
                                copies.add(new Copy(indexId, tablet, replica, partition.visibleVersion(), contents)));
            }
        }
        return copies;
    }

    /** Small tablets share a file, whose bytes are divided among them by rows. */
    private static Map<Integer, Contents> contentsByBucket(Partition partition) {
        Map<Integer, Contents> buckets = new HashMap<>();
        for (DataFile file : partition.files()) {
            double bytesPerRow = (double) file.bytes() / file.statistics().rows();
            file.statistics()
                    .rowsByBucket()
                    .forEach((bucket, rows) -> buckets.merge(
                            bucket, new Contents(1, rows, Math.round(rows * bytesPerRow)), Contents::plus));
        }
        return buckets;
    }
}
