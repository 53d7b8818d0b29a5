package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.Tiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a commit has done that placement must answer. That happens at its end, when all of it is known. */
final class NewPlacements {
    /** Tables that were made, moved or changed. */
    final Set<Long> tables = new TreeSet<>();

    final IdentityHashMap<Table, List<Partition>> partitions = new IdentityHashMap<>();
    /** Those of the new partitions that took over files. */
    final Set<Long> adopters = new HashSet<>();

    final Set<String> policies = new HashSet<>();
    /** Whether each backend must take its new replicas. Otherwise a majority of each tablet's will do. */
    boolean strict;

    void add(Table table, List<Partition> added) {
        added.forEach(partition -> change(table, partition.definition()));
        partitions.computeIfAbsent(table, same -> new ArrayList<>()).addAll(added);
    }

    void change(Table table, PartitionDefinition partition) {
        tables.add(table.id());
        Tiers.policy(partition.properties()).ifPresent(policies::add);
    }
}
