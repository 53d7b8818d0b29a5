package dev.tarn.schema;

import dev.tarn.schema.PartitionBounds.Listed;
import dev.tarn.schema.PartitionBounds.Range;
import dev.tarn.schema.PartitionDraft.Fixed;
import dev.tarn.schema.PartitionDraft.In;
import dev.tarn.schema.PartitionDraft.LessThan;
import dev.tarn.schema.PartitionDraft.Named;
import dev.tarn.schema.PartitionDraft.Stepped;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The partitions that one statement adds to a partitioned table. Each is checked in O(log n). */
public final class PartitionPlan {
    private static final int MOST_PARTITIONS = 10_000;
    private static final int MOST_TABLETS = 1_000_000;

    private final TableDefinition table;
    private final ReplicaPolicy replicas;
    private final ZoneId zone;
    private final BoundReader reader;
    private final PartitionSpace space;
    private final ReplicaAllocation inherited;
    private final Set<String> names = new HashSet<>();
    private final List<PartitionDefinition> added = new ArrayList<>();
    private final List<DeclaredProperties> properties = new ArrayList<>();
    private final List<Word> defaultPartitions = new ArrayList<>();
    private int tablets;

    PartitionPlan(TableDefinition table, ReplicaPolicy replicas, ZoneId zone) {
        this.table = table;
        this.replicas = replicas;
        this.zone = zone;
        reader = new BoundReader(table.partitionColumns(), zone);
        space = new PartitionSpace(table.partitionColumns());
        inherited = table.replicas();
    }

    /** Takes note of a partition that the table has already. */
    void keep(Word name, PartitionBounds bounds) {
        names.add(Names.fold(name.text()));
        space.take(name, bounds);
    }

    /** Frees the name and the bounds of a partition that the table had. */
    public void drop(PartitionDefinition partition) {
        names.remove(Names.fold(partition.name()));
        space.release(partition.bounds());
    }

    public void add(PartitionDraft draft, TableDraft.@Nullable DistributedBy distribution) {
        int buckets = distribution == null
                ? table.distribution().buckets()
                : DistributionRules.bucketsOfPartition(distribution, table);
        if (draft instanceof Stepped stepped) {
            requireKind(Partitioning.Kind.RANGE, new Word("FROM ... TO", stepped.position()));
            SteppedRanges.expand(stepped, table.partitionColumns(), zone).forEach(range -> addNamed(range, buckets));
        } else {
            addNamed((Named) draft, buckets);
        }
    }

    /** The new partitions, unless one of them uses what Tarn does not support. */
    public List<PartitionDefinition> finish() {
        if (!defaultPartitions.isEmpty()) {
            Word name = defaultPartitions.get(0);
            throw TarnException.unsupported(
                    "The default list partition " + name, name.position(), "List its values with VALUES IN.");
        }
        properties.forEach(DeclaredProperties::refuseUnsupported);
        return added;
    }

    private void addNamed(Named draft, int bucketsUnlessStated) {
        Word name = draft.name();
        NameRules.checkPartition(name);
        if (!names.add(Names.fold(name.text()))) {
            if (draft.ifNotExists()) {
                return;
            }
            throw name.invalid("Duplicate partition name " + name, "Choose another name, or add IF NOT EXISTS.");
        }
        PartitionBounds bounds = boundsOf(draft);
        space.take(name, bounds);
        DeclaredProperties declared = new DeclaredProperties(draft.properties(), KnownProperties.OF_PARTITION);
        properties.add(declared);
        int buckets = declared.has(KnownProperties.BUCKETS)
                ? declared.value(KnownProperties.BUCKETS).intValue()
                : bucketsUnlessStated;
        Map<String, String> stored = ReplicaPolicy.stamp(declared, replicas.decide(declared, inherited, name));
        stored.remove(KnownProperties.BUCKETS.name());
        added.add(new PartitionDefinition(name.text(), bounds, buckets, stored));
        tablets += buckets;
        checkLimits(name);
    }

    private PartitionBounds boundsOf(Named draft) {
        if (draft.extent() instanceof In in) {
            requireKind(Partitioning.Kind.LIST, draft.name());
            if (in.tuples().isEmpty()) {
                defaultPartitions.add(draft.name());
            }
            return new Listed(in.tuples().stream().map(reader::tuple).toList());
        }
        requireKind(Partitioning.Kind.RANGE, draft.name());
        if (draft.extent() instanceof Fixed fixed) {
            return new Range(reader.bound(fixed.lower()), reader.bound(fixed.upper()));
        }
        return space.below(reader.bound(((LessThan) draft.extent()).upper()));
    }

    private void requireKind(Partitioning.Kind kind, Word name) {
        if (table.partitioning().kind() != kind) {
            throw name.invalid(
                    "Partition " + name + " does not suit a table partitioned by "
                            + table.partitioning().kind(),
                    kind == Partitioning.Kind.RANGE
                            ? "Use VALUES IN (...)."
                            : "Use VALUES LESS THAN (...) or VALUES [(low), (high)).");
        }
    }

    private void checkLimits(Word name) {
        if (added.size() > MOST_PARTITIONS || tablets > MOST_TABLETS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "One statement can make at most " + MOST_PARTITIONS + " partitions and " + MOST_TABLETS
                            + " tablets, and " + name + " is past that",
                    name.position(),
                    "Use fewer partitions or buckets, or add the rest with ALTER TABLE.");
        }
    }
}
