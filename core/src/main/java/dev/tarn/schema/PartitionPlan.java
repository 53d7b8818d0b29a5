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
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.time.ZonedDateTime;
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
    private final ZonedDateTime now;
    private final BoundReader reader;
    private final PartitionSpace regularSpace;
    private final PartitionSpace temporarySpace;
    private final Map<String, String> inherited;
    private final Set<String> names = new HashSet<>();
    private final List<PartitionDefinition> added = new ArrayList<>();
    private final List<DeclaredProperties> properties = new ArrayList<>();
    private int tablets;

    PartitionPlan(TableDefinition table, ReplicaPolicy replicas, ZonedDateTime now) {
        this.table = table;
        this.replicas = replicas;
        this.now = now;
        reader = new BoundReader(table.partitionColumns(), now.getZone());
        regularSpace = new PartitionSpace(table.partitionColumns());
        temporarySpace = new PartitionSpace(table.partitionColumns());
        inherited = Tiers.inherited(table.properties());
    }

    /** Takes note of a partition that the table has already. */
    void keep(PartitionDefinition partition, Position position) {
        names.add(Names.fold(partition.name()));
        space(partition.isTemporary()).take(new Word(partition.name(), position), partition.bounds());
    }

    /** Checks that there is room for a partition that comes back, or stops being temporary. */
    public void restore(PartitionDefinition partition, Position position) {
        Word name = new Word(partition.name(), position);
        NameRules.checkPartition(name);
        if (names.contains(Names.fold(name.text()))) {
            throw name.invalid("Duplicate partition name " + name, "Choose another name.");
        }
        keep(partition, position);
    }

    /** Frees the name and the bounds of a partition that the table had. */
    public void drop(PartitionDefinition partition) {
        names.remove(Names.fold(partition.name()));
        space(partition.isTemporary()).release(partition.bounds());
    }

    public void add(PartitionDraft draft, TableDraft.@Nullable DistributedBy distribution, boolean temporary) {
        int buckets = distribution == null
                ? table.distribution().buckets()
                : DistributionRules.bucketsOfPartition(distribution, table);
        if (draft instanceof Stepped stepped) {
            requireKind(Partitioning.Kind.RANGE, new Word("FROM ... TO", stepped.position()));
            SteppedRanges.expand(stepped, table.partitionColumns(), now.getZone())
                    .forEach(range -> addNamed(range, buckets, temporary));
        } else {
            addNamed((Named) draft, buckets, temporary);
        }
    }

    /** The new partitions, unless one of them uses what Tarn does not support. */
    public List<PartitionDefinition> finish() {
        properties.forEach(DeclaredProperties::refuseUnsupported);
        return added;
    }

    private void addNamed(Named draft, int bucketsUnlessStated, boolean temporary) {
        Word name = draft.name();
        NameRules.checkPartition(name);
        if (!names.add(Names.fold(name.text()))) {
            if (draft.ifNotExists()) {
                return;
            }
            throw name.invalid("Duplicate partition name " + name, "Choose another name, or add IF NOT EXISTS.");
        }
        PartitionBounds bounds = boundsOf(draft, space(temporary));
        space(temporary).take(name, bounds);
        DeclaredProperties declared = new DeclaredProperties(draft.properties(), KnownProperties.OF_PARTITION);
        properties.add(declared);
        int buckets = declared.has(KnownProperties.BUCKETS)
                ? declared.value(KnownProperties.BUCKETS).intValue()
                : bucketsUnlessStated;
        PlacementChanges.checkPolicy(table, declared, Tiers.POLICY);
        Map<String, String> stored = replicas.stamp(declared, inherited, name, now);
        stored.remove(KnownProperties.BUCKETS.name());
        PartitionDefinition partition = new PartitionDefinition(name.text(), bounds, buckets, stored);
        added.add(temporary ? partition.temporary() : partition);
        tablets += buckets;
        checkLimits(name);
    }

    private PartitionSpace space(boolean temporary) {
        return temporary ? temporarySpace : regularSpace;
    }

    private PartitionBounds boundsOf(Named draft, PartitionSpace space) {
        if (draft.extent() instanceof In in) {
            requireKind(Partitioning.Kind.LIST, draft.name());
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
