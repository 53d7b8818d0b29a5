package dev.tarn.lake.hive;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * INSERT into a table of files. No file reaches the table before the query has ended, and old files go only once the
 * new ones are stored. For Tarn's readers it has one commit; other engines may see some of both in between.
 */
final class HiveWriter {
    private record Target(
            Folder folder,
            List<NewFiles.File> files,
            @Nullable HivePartition listed) {}

    private final ForeignTable table;
    private final HiveLake lake;
    private final TableFiles files;
    private final Encoding encoding;

    HiveWriter(ForeignTable table, HiveLake lake) {
        this.table = table;
        this.lake = lake;
        this.files = new TableFiles(table, lake);
        this.encoding = table.encoding(table.stored().storage());
    }

    long write(RowSource rows, boolean overwrite) {
        check();
        NewFiles writer = new NewFiles(
                table.columns(), table.ownColumns().size(), encoding, table.compression(), lake.engine(), lake.zone());
        return lake.workspace(files.home().root()).withScratch(scratch -> {
            List<NewFiles.File> written = writer.write(fitted(rows), scratch);
            // Two overwrites at once would each keep the other's new files.
            return lake.hive().locks().holding(table.name(), () -> publish(written, overwrite));
        });
    }

    private void check() {
        files.home().requireWritable(table);
        if (table.isBucketed()) {
            throw TarnException.unsupported(
                    "Writing the bucketed table " + table,
                    null,
                    "Engines count on its hash; write it with the one that made it.");
        }
        boolean isBroker = table.kind() == ForeignTable.Kind.BROKER;
        if (isBroker
                ? BrokerPath.all(table).size() > 1
                        || !BrokerPath.all(table).get(0).isWholeFolder()
                : files.home().files().find(files.home().key()).isPresent()) {
            throw TarnException.unsupported(
                    "Writing the table " + table + ", which is not one whole folder,",
                    null,
                    "Give it one path that ends with a slash.");
        }
    }

    private RowSource fitted(RowSource rows) {
        StoredValues stored = new StoredValues(lake.engine(), lake.zone());
        List<String> given = rows.fields().stream().map(Field::name).toList();
        List<String> values = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            int index = given.indexOf(column.name());
            DataType type =
                    index < 0 ? column.type().shown() : rows.fields().get(index).type();
            String value = index < 0
                    ? EngineSql.literal(column.constant(column.omitted(), lake.zone()), type)
                    : "source." + RowSource.column(index);
            values.add(EngineSql.typed(
                    stored.fitted(value, type, column), column.type().shown()));
        }
        return new RowSource(
                HiveSource.select(values) + " FROM (" + rows.sql() + ") AS source",
                table.fields(),
                rows.estimatedRows());
    }

    private long publish(List<NewFiles.File> written, boolean overwrite) {
        lake.engine().checkNotCancelled();
        if (lake.find(table.name())
                .filter(now -> now.stored().id() == table.stored().id()
                        && now.location().equals(table.location())
                        && now.columns().equals(table.columns()))
                .isEmpty()) {
            throw new TarnException(
                    ErrorCode.CONFLICT,
                    "The table " + table + " was changed meanwhile",
                    "Nothing was written. Run the statement again.");
        }
        Map<List<String>, Target> targets = targets(written);
        List<HivePartition> changed = targets.values().stream()
                .map(Target::listed)
                .filter(Objects::nonNull)
                .toList();
        boolean retires;
        try (FileExchange exchange = new FileExchange(lake, files.home())) {
            retires = overwrite && retireAll(targets, exchange);
            targets.values().forEach(target -> target.files().forEach(file -> exchange.add(target.folder(), file)));
            if (retires && written.isEmpty()) {
                // In S3 a folder goes with its last file, and Spark fails on a table that has none.
                lake.workspace(files.home().root())
                        .write(files.home().below("_SUCCESS").key(), new byte[0]);
            }
            exchange.commit(work -> lake.hive().inserts().commit(table.name(), added(targets), changed, work));
        }
        if (retires) {
            countAgain(changed);
        }
        return written.stream().mapToLong(NewFiles.File::rows).sum();
    }

    /** Says whether the folders have any files. */
    private boolean retireAll(Map<List<String>, Target> targets, FileExchange exchange) {
        // A broker table's star stays in its folder.
        boolean deep = table.readsSubfolders()
                && (table.kind() != ForeignTable.Kind.BROKER
                        || !BrokerPath.all(table).get(0).pattern().equals("*"));
        if (deep || table.stored().isManaged()) {
            requireAlone(targets);
        }
        boolean any = false;
        for (Target target : targets.values()) {
            for (LakeFiles.Entry file : target.folder().dataFiles(deep)) {
                exchange.retire(target.folder(), file);
                any = true;
            }
        }
        return any;
    }

    private List<HivePartition> added(Map<List<String>, Target> targets) {
        return targets.entrySet().stream()
                .filter(target ->
                        target.getValue().listed() == null && !target.getKey().isEmpty() && table.listsPartitions())
                .map(target -> files.newPartition(target.getKey(), files.name(target.getKey())))
                .toList();
    }

    /** The commit has counted the old files too. */
    private void countAgain(List<HivePartition> changed) {
        try {
            List<String> names = Lists.transform(changed, partition -> files.name(partition.values()));
            lake.hive().inserts().commit(table.name(), List.of(), files.listed(names), sql -> {});
        } catch (TarnException harmless) {
            // Engines only plan by these figures, and a finished commit must not be reported as failed.
        }
    }

    private void requireAlone(Map<List<String>, Target> targets) {
        List<String> folders = new ArrayList<>();
        targets.forEach((values, target) -> {
            folders.add(
                    Keys.join(target.folder().root().location(), target.folder().key()));
            // Locations are compared as text, and that one has its links followed.
            folders.add(
                    values.isEmpty()
                            ? table.location()
                            : String.valueOf(Objects.requireNonNullElseGet(
                                            target.listed(), () -> files.newPartition(values, files.name(values)))
                                    .location()));
        });
        lake.hive().locations().otherIn(table.stored(), Set.copyOf(folders)).ifPresent(other -> {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "Overwriting " + table + " would delete another table's files, in " + other,
                    "Drop or move that table first.");
        });
    }

    private Map<List<String>, Target> targets(List<NewFiles.File> written) {
        if (table.partitionColumns().isEmpty()) {
            return Map.of(List.of(), new Target(files.home(), written, null));
        }
        Map<List<String>, List<NewFiles.File>> byPartition =
                written.stream().collect(Collectors.groupingBy(NewFiles.File::partition));
        Map<List<String>, HivePartition> listed = Maps.uniqueIndex(
                files.listed(byPartition.keySet().stream().map(files::name).toList()), HivePartition::values);
        Map<List<String>, Target> targets = new HashMap<>();
        byPartition.forEach((values, fresh) -> {
            HivePartition known = listed.get(values);
            if (known != null
                    && known.storage() != null
                    && !table.encoding(known.storage()).equals(encoding)) {
                throw TarnException.unsupported(
                        "Writing the partition " + files.name(values) + ", which has a format of its own,",
                        null,
                        "Drop it first.");
            }
            Folder folder = known == null
                    ? files.home().below(files.name(values))
                    : lake.folder(String.valueOf(known.location()));
            folder.requireWritable(table);
            targets.put(values, new Target(folder, fresh, known));
        });
        return targets;
    }
}
