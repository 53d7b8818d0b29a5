package dev.tarn.upkeep;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.ColocationGroup;
import dev.tarn.catalog.PlacedPartition;
import dev.tarn.catalog.Replicas;
import dev.tarn.catalog.Tablet;
import dev.tarn.schema.Demand;
import dev.tarn.schema.Placer;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Chooses new backends for tablets, a table at a time and the oldest first. */
final class TabletMoves {
    private record Colocated(ColocationGroup group, Demand demand) {}

    private final Instant now;
    private final Supplier<Multiset<Long>> load;
    private final Map<Colocated, List<Set<Long>>> groups = new HashMap<>();

    TabletMoves(Catalog catalog) {
        this.now = catalog.now();
        this.load = Suppliers.memoize(catalog.replicas()::load);
    }

    /** The tablets that should move, each with all the backends that it should have. */
    Map<Tablet, Set<Long>> plan(Replicas.PlacedTable table, Placer placer) {
        Multiset<Long> own = HashMultiset.create();
        table.partitions().forEach(partition -> partition.layout().forEach(own::addAll));
        Map<Tablet, Set<Long>> moves = new LinkedHashMap<>();
        for (PlacedPartition partition : table.partitions()) {
            List<Set<Long>> layout = layoutOf(table, partition, placer, own);
            for (Tablet tablet : partition.tablets()) {
                Set<Long> wanted = layout.get(tablet.bucket());
                if (!wanted.isEmpty() && !wanted.equals(tablet.backends())) {
                    moves.put(tablet, wanted);
                }
            }
        }
        return moves;
    }

    /** A table in the recycle bin is only kept safe. A group's first partition decides for the others. */
    private List<Set<Long>> layoutOf(
            Replicas.PlacedTable table, PlacedPartition partition, Placer placer, Multiset<Long> own) {
        if (table.names().isEmpty()) {
            return partition.layout().stream().map(placer::replaceUnfit).toList();
        }
        Demand demand = Demand.of(partition.properties(), now);
        return table.group()
                .map(group -> groups.computeIfAbsent(
                        new Colocated(group, demand),
                        first -> placer.improve(demand, partition.layout(), Placer.Load.alone(partition.layout()))))
                .filter(layout -> layout.size() == partition.buckets())
                .orElseGet(() -> placer.improve(demand, partition.layout(), new Placer.Load(own, load.get())));
    }
}
