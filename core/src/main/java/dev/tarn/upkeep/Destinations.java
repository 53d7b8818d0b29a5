package dev.tarn.upkeep;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.tarn.catalog.Backend;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.ListedFile;
import dev.tarn.catalog.PlacedPartition;
import dev.tarn.catalog.Replicas;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StoragePolicy;
import dev.tarn.schema.Placer;
import dev.tarn.schema.TableProperty;
import dev.tarn.schema.Tiers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Where each of one table's files belongs: on the backends of its tablets, or in the resource of its storage policy. */
final class Destinations {
    private final Map<Long, PlacedPartition> partitions;
    private final Set<Long> resources;
    private final Supplier<List<StoragePolicy>> policies;
    private final Placer placer;
    private final Instant now;

    Destinations(Catalog catalog, Snapshot snapshot, Replicas.PlacedTable table, Placer placer) {
        this.partitions = Maps.uniqueIndex(table.partitions(), PlacedPartition::id);
        this.resources = snapshot.resources().stream().map(Backend::id).collect(Collectors.toSet());
        this.policies = Suppliers.memoize(catalog.resources()::policies);
        this.placer = placer;
        this.now = catalog.now();
    }

    /** A file that is only kept for the past stays where it is, as long as that is safe. */
    Set<Long> of(ListedFile file) {
        Set<Long> held = file.copies().keySet();
        Set<Long> cold = Sets.intersection(file.goodCopies(), resources);
        PlacedPartition partition = partitions.get(file.partitionId());
        if (partition == null) {
            return cold.isEmpty() ? placer.replaceUnfit(held) : cold;
        }
        Optional<Long> resource = policyOf(partition)
                .filter(policy ->
                        cold.contains(policy.resourceId()) || (file.live() && isDue(policy, partition, file.written())))
                .map(StoragePolicy::resourceId);
        if (resource.isPresent()) {
            return Set.of(resource.get());
        }
        boolean staysPut = !file.live() && cold.isEmpty() && held.size() >= replicasOf(partition);
        return staysPut ? placer.replaceUnfit(held) : partition.backendsOf(file.buckets());
    }

    boolean isResource(long siteId) {
        return resources.contains(siteId);
    }

    /** Whether the file has rows of tablets that no longer share their backends. */
    boolean straddles(ListedFile file) {
        PlacedPartition partition = partitions.get(file.partitionId());
        return partition != null
                && file.live()
                && file.buckets().stream()
                                .map(bucket -> partition.tablets().get(bucket).backends())
                                .distinct()
                                .count()
                        > 1
                && of(file).stream().noneMatch(this::isResource);
    }

    /** Whether rows that the catalog holds for the partition should be in files. */
    boolean wantsFiles(long partitionId) {
        PlacedPartition partition = partitions.get(partitionId);
        return partition != null
                && (replicasOf(partition) > 1
                        || policyOf(partition)
                                .filter(policy -> isDue(policy, partition, now))
                                .isPresent());
    }

    /** Compaction makes new files of old rows, so no file counts as younger than its partition's last write. */
    private boolean isDue(StoragePolicy policy, PlacedPartition partition, Instant written) {
        Instant base = Tiers.baseTime(partition.properties()).orElse(Comparators.min(written, partition.lastWrite()));
        return !policy.coldFrom(base).isAfter(now);
    }

    private Optional<StoragePolicy> policyOf(PlacedPartition partition) {
        return Tiers.policy(partition.properties())
                .flatMap(name -> policies.get().stream()
                        .filter(policy -> policy.name().equals(name))
                        .findAny());
    }

    private static int replicasOf(PlacedPartition partition) {
        return TableProperty.REPLICATION_ALLOCATION
                .valueIn(partition.properties())
                .total();
    }
}
