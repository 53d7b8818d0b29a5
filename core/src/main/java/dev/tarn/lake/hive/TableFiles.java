package dev.tarn.lake.hive;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.catalog.hive.HivePartitions;
import dev.tarn.catalog.hive.PartitionNames;
import dev.tarn.catalog.hive.Selection;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a table's partitions and files. */
final class TableFiles {
    /** A partition, or all of a table without any. */
    record Part(List<String> values, Folder folder, Encoding encoding, List<LakeFiles.Entry> files) {
        Part without(Predicate<String> hidden) {
            return new Part(values, folder, encoding, folder.visible(files, hidden));
        }
    }

    private final ForeignTable table;
    private final HiveLake lake;
    private final HivePartitions partitions;
    private final Supplier<Folder> home;
    private final Supplier<Map<String, String>> discovered = Suppliers.memoize(this::discover);

    TableFiles(ForeignTable table, HiveLake lake) {
        this.table = table;
        this.lake = lake;
        this.partitions = lake.hive().partitions();
        this.home = Suppliers.memoize(() ->
                lake.folder(table.location(), table.stored().parameters().getOrDefault(ForeignTable.BROKER_NAME, "")));
    }

    Folder home() {
        return home.get();
    }

    /** The values of each partition, in order of name. */
    Map<String, List<@Nullable Object>> values() {
        Map<String, List<@Nullable Object>> values = new LinkedHashMap<>();
        if (!table.partitionColumns().isEmpty()) {
            for (String name : table.listsPartitions()
                    ? partitions.names(table.name(), Selection.ALL, HivePartitions.ALL)
                    : discovered.get().keySet()) {
                values.put(
                        name,
                        PartitionValues.parse(PartitionNames.values(name), table.partitionColumns(), lake.zone()));
            }
        }
        return values;
    }

    /** The partitions with these names, or else the table itself. */
    List<Part> parts(List<String> names) {
        StorageDescriptor storage = table.stored().storage();
        if (table.kind() == ForeignTable.Kind.BROKER) {
            return BrokerPath.all(table).stream()
                    .map(path -> path.part(
                            lake.folder(
                                    path.folder(),
                                    table.stored().parameters().getOrDefault(ForeignTable.BROKER_NAME, "")),
                            table.encoding(storage)))
                    .toList();
        }
        if (table.kind() == ForeignTable.Kind.SPARK
                && home().below("_spark_metadata").exists()) {
            throw TarnException.unsupported(
                    "The table " + table + ", whose files a Spark stream keeps a log of,",
                    null,
                    "Copy it into a plain table.");
        }
        if (table.partitionColumns().isEmpty()) {
            return List.of(part(List.of(), home(), storage));
        }
        if (!table.listsPartitions()) {
            return names.stream()
                    .map(name -> part(
                            PartitionNames.values(name),
                            home().below(discovered.get().getOrDefault(name, name)),
                            storage))
                    .toList();
        }
        return listed(names).stream()
                .map(partition -> part(
                        partition.values(),
                        folder(partition),
                        Objects.requireNonNullElse(partition.storage(), storage)))
                .toList();
    }

    List<HivePartition> listed(List<String> names) {
        return table.listsPartitions()
                ? partitions.list(table.name(), new Selection.Named(names), HivePartitions.ALL)
                : List.of();
    }

    String name(List<String> values) {
        return PartitionNames.of(
                table.partitionColumns().stream()
                        .map(key -> new HiveColumn(key.name(), ""))
                        .toList(),
                values);
    }

    /** One that is not in the metastore yet, in this folder of the table's. */
    HivePartition newPartition(List<String> values, String relative) {
        return HivePartition.of(values)
                .withStorage(table.stored().storage().withLocation(Keys.join(table.location(), relative)));
    }

    /** Gives the name of each partition that was added or dropped, and which. */
    List<List<String>> repair(boolean adds, boolean drops) {
        table.encoding(table.stored().storage());
        if (table.partitionColumns().isEmpty() || !table.listsPartitions()) {
            return List.of();
        }
        List<HivePartition> known = partitions.list(table.name(), Selection.ALL, HivePartitions.ALL);
        List<String> gone = !drops
                ? List.of()
                : known.stream()
                        .filter(partition -> !folder(partition).exists())
                        .map(partition -> name(partition.values()))
                        .toList();
        Map<String, String> found = new TreeMap<>(adds ? discover() : Map.of());
        // A renamed partition of an external table keeps its folder.
        Set<String> used = known.stream()
                .map(HivePartition::location)
                .filter(Objects::nonNull)
                .map(TableFiles::withoutScheme)
                .collect(Collectors.toSet());
        found.values().removeIf(relative -> used.contains(withoutScheme(Keys.join(table.location(), relative))));
        List<List<String>> changes = new ArrayList<>();
        if (!gone.isEmpty()) {
            partitions
                    .drop(table.name(), new Selection.Named(gone), false, true)
                    .forEach(partition -> changes.add(List.of(name(partition.values()), "dropped")));
        }
        List<HivePartition> fresh = found.entrySet().stream()
                .map(entry -> newPartition(PartitionNames.values(entry.getKey()), entry.getValue()))
                .toList();
        if (!fresh.isEmpty()) {
            partitions
                    .add(table.name(), fresh, true)
                    .forEach(partition -> changes.add(List.of(name(partition.values()), "added")));
        }
        return changes;
    }

    private static String withoutScheme(String location) {
        return location.replaceFirst("^(\\w+:)?/+", "");
    }

    private Part part(List<String> values, Folder folder, StorageDescriptor storage) {
        lake.engine().checkNotCancelled();
        return new Part(values, folder, table.encoding(storage), folder.dataFiles(table.readsSubfolders()));
    }

    private Folder folder(HivePartition partition) {
        String location = Strings.nullToEmpty(partition.location());
        return Keys.within(table.location(), location)
                ? home().below(Keys.below(table.location(), location))
                : lake.folder(location);
    }

    /** The folders named key=value, for all the keys in order, that hold a file. They are given by partition name. */
    private Map<String, String> discover() {
        List<String> keys = table.partitionColumns().stream()
                .map(key -> Names.fold(key.name()))
                .toList();
        Map<String, String> folders = new TreeMap<>();
        List<LakeFiles.Entry> listed = home().files()
                .list(home().key(), name -> Folder.isHidden(name) && !(name.startsWith("_") && name.contains("=")));
        for (LakeFiles.Entry file : home().visible(listed, lake.lake().hiddenFiles())) {
            List<String> path = List.of(home().relative(file).split("/", -1));
            String folder = String.join("/", path.subList(0, Math.min(keys.size(), path.size() - 1)));
            Map<String, String> values = PartitionNames.parse(folder);
            if (values.keySet().stream().map(Names::fold).toList().equals(keys) && !values.containsValue("")) {
                String other = folders.put(name(List.copyOf(values.values())), folder);
                if (other != null && !other.equals(folder)) {
                    throw new TarnException(
                            ErrorCode.INVALID_FILE,
                            "The folders '" + other + "' and '" + folder + "' of " + table + " are the same partition",
                            "Merge them.");
                }
            }
        }
        return folders;
    }
}
