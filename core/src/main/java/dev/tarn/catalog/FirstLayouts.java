package dev.tarn.catalog;

import com.google.common.collect.Sets;
import dev.tarn.schema.Demand;
import dev.tarn.schema.Placer;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Where the tablets of one table's new partitions go. The answer depends only on the partition's id and on the backends,
 * so a write to a draft puts its files where the commit will place their tablets.
 */
final class FirstLayouts {
    private final Sql sql;
    private final Table table;
    private final Placer placer;
    private final Instant now;
    private final Optional<ColocationGroup> group;
    private final Map<Demand, List<Set<Long>>> ofGroup = new HashMap<>();

    FirstLayouts(Sql sql, Table table, Placer placer, Instant now) {
        this.sql = sql;
        this.table = table;
        this.placer = placer;
        this.now = now;
        this.group = ColocationGroup.of(sql, table);
    }

    /** @param whole whether to refuse a layout with fewer replicas than the partition asks for */
    List<Set<Long>> of(Partition partition, boolean whole) {
        Demand demand = Demand.of(partition.definition().properties(), now);
        int buckets = partition.definition().buckets();
        List<Set<Long>> layout = group.map(members -> ofGroup.computeIfAbsent(
                        demand,
                        same -> members.layout(sql, demand, now)
                                .orElseGet(() -> placer.place(
                                        demand, buckets, members.name().hashCode()))))
                .orElseGet(() -> placer.place(demand, buckets, partition.id() * buckets));
        if (layout.get(0).isEmpty()
                || (whole && placer.room(demand) < demand.replicas().total())) {
            throw new TarnException(
                    ErrorCode.INVALID_PROPERTY,
                    "Failed to find enough backend for the partition " + partition.name() + " of " + table
                            + ", which needs " + demand,
                    "Add backends with ALTER SYSTEM ADD BACKEND, or ask for fewer replicas.");
        }
        return layout;
    }

    /** The same layout, but each bucket that has files stays with the first of them, so that none needs to move. */
    List<Set<Long>> followingFiles(Partition partition, List<Set<Long>> layout) {
        Set<Long> resources = Backend.readAll(sql).stream()
                .filter(Backend::isResource)
                .map(Backend::id)
                .collect(Collectors.toSet());
        List<Set<Long>> kept = new ArrayList<>(layout);
        for (ListedFile file :
                group.isPresent() ? List.<ListedFile>of() : ListedFile.ofPartition(sql, partition.id())) {
            Set<Long> holders = Set.copyOf(Sets.difference(file.goodCopies(), resources));
            file.buckets().stream()
                    .filter(bucket ->
                            file.live() && holders.size() == layout.get(bucket).size())
                    .forEach(bucket -> kept.set(bucket, holders));
        }
        return kept;
    }
}
