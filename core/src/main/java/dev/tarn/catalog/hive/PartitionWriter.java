package dev.tarn.catalog.hive;

import com.google.common.base.Strings;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveStore.Work;
import dev.tarn.catalog.hive.PartitionRows.Stored;
import dev.tarn.types.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Changes to one table's partitions and their directories. */
final class PartitionWriter {
    private static final int LONGEST_NAME = 767;

    private final Work work;
    private final Sql sql;
    private final StoredTable stored;
    private final HiveTable table;

    PartitionWriter(Work work, StoredTable stored) {
        this.work = work;
        this.sql = work.sql();
        this.stored = stored;
        this.table = stored.table();
    }

    List<HivePartition> add(List<HivePartition> partitions, boolean ifNotExists) {
        Map<String, HivePartition> added = byName(partitions);
        for (String name : PartitionRows.names(sql, stored, new Selection.Named(List.copyOf(added.keySet())), -1)) {
            if (!ifNotExists) {
                throw HiveException.exists(ErrorCode.DUPLICATE_NAME, describe(name));
            }
            added.remove(name);
        }
        added.replaceAll(this::created);
        PartitionRows.insert(sql, stored, added);
        return List.copyOf(added.values());
    }

    void alter(List<HivePartition> partitions, boolean measure) {
        Map<String, HivePartition> wanted = byName(partitions);
        List<Stored> old = require(wanted.keySet());
        List<HivePartition> altered = old.stream()
                .map(was -> altered(was.partition(), Objects.requireNonNull(wanted.get(was.name())), measure))
                .toList();
        PartitionRows.update(sql, stored, old, altered);
    }

    void rename(List<String> values, HivePartition wanted) {
        Stored old = require(Set.of(name(values))).get(0);
        String name = name(wanted.values());
        if (!PartitionRows.names(sql, stored, new Selection.Named(List.of(name)), -1)
                .isEmpty()) {
            throw HiveException.exists(ErrorCode.DUPLICATE_NAME, describe(name));
        }
        String from = old.partition().location();
        String to = table.isManaged() ? defaultLocation(name) : from;
        if (from != null && to != null && !from.equals(to)) {
            if (Removal.usersOf(sql, from, 0).size() > 1) {
                throw HiveException.refused(
                        "Another table or partition has files in " + from + ", which a rename would move", "");
            }
            work.move(from, to);
        }
        StorageDescriptor storage =
                wanted.storage() != null ? wanted.storage() : old.partition().storage();
        HivePartition moved = wanted.withStorage(storage == null ? null : storage.withLocation(to));
        PartitionRows.update(sql, stored, List.of(old), List.of(altered(old.partition(), moved, true)));
    }

    List<HivePartition> drop(Selection selection, boolean deleteData, boolean ifExists) {
        List<Stored> dropped = selection instanceof Selection.Named named && !ifExists
                ? require(Set.copyOf(named.names()))
                : PartitionRows.read(sql, stored, selection, -1);
        PartitionRows.delete(sql, dropped);
        List<HivePartition> partitions = dropped.stream().map(Stored::partition).toList();
        if (deleteData && table.isManaged()) {
            Removal.list(
                    sql,
                    Removal.Kind.PARTITION,
                    table.id(),
                    partitions.stream()
                            .map(PartitionWriter::ownDirectory)
                            .filter(Objects::nonNull)
                            .toList());
        }
        return partitions;
    }

    void truncate(Selection selection) {
        List<Stored> old = PartitionRows.read(sql, stored, selection, -1);
        old.forEach(was -> work.directories().requireOwn(was.partition().location(), "empty"));
        PartitionRows.update(
                sql,
                stored,
                old,
                old.stream()
                        .map(Stored::partition)
                        .map(was -> was.withParameters(
                                HiveRules.stamped(FileCounts.emptied(was.parameters()), work.seconds())))
                        .toList());
        sql.update(
                "DELETE FROM `PART_COL_STATS` WHERE `PART_ID` IN (?...)",
                old.stream().map(Stored::id).toList());
        old.forEach(was -> new Removal(work).empty(was.partition().location(), table.id()));
    }

    private HivePartition created(String name, HivePartition partition) {
        String stated = Location.canonical(partition.location());
        Map<String, String> parameters = HiveRules.stamped(partition.parameters(), work.seconds());
        StorageDescriptor storage =
                partition.storage() == null ? null : partition.storage().withLocation(null);
        if (table.storage().location() != null) {
            String location = stated != null ? stated : defaultLocation(name);
            storage = Objects.requireNonNullElse(partition.storage(), table.storage())
                    .withLocation(location);
            if (!work.directories().make(location)) {
                parameters = FileCounts.measure(
                        parameters, Map.of(), work.directories().own(location));
            }
        } else if (stated != null) {
            throw HiveException.other("A partition of the view " + table.name() + " cannot have a location", "");
        }
        return new HivePartition(
                partition.values(),
                storage,
                parameters,
                work.created(partition.createTime()),
                partition.lastAccessTime());
    }

    private HivePartition altered(HivePartition old, HivePartition wanted, boolean measure) {
        StorageDescriptor storage = old.storage();
        if (storage != null && wanted.storage() != null) {
            String stated = movedTo(wanted);
            // Clients that fetch partitions without their columns send them back so.
            List<HiveColumn> columns = wanted.storage().columns().isEmpty()
                    ? storage.columns()
                    : wanted.storage().columns();
            storage = wanted.storage().withColumns(columns).withLocation(stated != null ? stated : old.location());
        }
        Map<String, String> parameters = HiveRules.stamped(wanted.parameters(), work.seconds());
        if (measure && storage != null) {
            parameters = FileCounts.measure(
                    parameters, old.parameters(), work.directories().own(storage.location()));
        }
        long created = wanted.createTime() == 0 ? old.createTime() : wanted.createTime();
        return new HivePartition(wanted.values(), storage, parameters, created, wanted.lastAccessTime());
    }

    private List<Stored> require(Set<String> names) {
        List<Stored> found = PartitionRows.read(sql, stored, new Selection.Named(List.copyOf(names)), -1);
        if (found.size() < names.size()) {
            Set<String> missing = new TreeSet<>(names);
            found.forEach(partition -> missing.remove(partition.name()));
            throw HiveException.missing(
                    ErrorCode.UNKNOWN_PARTITION, describe(missing.iterator().next()));
        }
        return found;
    }

    private Map<String, HivePartition> byName(List<HivePartition> partitions) {
        Map<String, HivePartition> named = new LinkedHashMap<>();
        for (HivePartition partition : partitions) {
            String name = name(partition.values());
            if (named.put(name, partition) != null) {
                throw HiveException.other(describe(name) + " is in the list twice", "");
            }
        }
        return named;
    }

    private String name(List<String> values) {
        String name = PartitionNames.of(stored.keys(), values);
        if (name.length() > LONGEST_NAME) {
            throw HiveException.other(
                    describe(name) + " has a name of more than " + LONGEST_NAME + " characters", "Use shorter values.");
        }
        return name;
    }

    /** Hive takes a relative location only in an alteration. It lies in the table's. */
    private @Nullable String movedTo(HivePartition partition) {
        String location = Strings.emptyToNull(partition.location());
        boolean relative = location != null && !location.startsWith("/") && !Location.isAbsolute(location);
        return Location.canonical(
                relative && table.storage().location() != null
                        ? table.storage().location() + "/" + location
                        : location);
    }

    /** An archived partition's location is inside an archive, which lies in the directory that it had. */
    private static @Nullable String ownDirectory(HivePartition partition) {
        return Boolean.parseBoolean(partition.parameters().get("is_archived"))
                ? Location.canonical(partition.parameters().get("original_location"))
                : partition.location();
    }

    private String defaultLocation(String name) {
        return table.storage().location() + "/" + name;
    }

    private String describe(String name) {
        return "Partition " + name + " of " + table.name();
    }
}
