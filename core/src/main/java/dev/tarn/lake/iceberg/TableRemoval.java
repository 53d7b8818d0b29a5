package dev.tarn.lake.iceberg;

import com.google.common.collect.Iterables;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

/** DROP TABLE. It commits an empty version first, which ends the table for readers and writers at one stroke. */
public final class TableRemoval {
    private static final Pattern OWN = Pattern.compile(
            "data/[-0-9a-f]{36}-\\d+\\.parquet|metadata/[^/]*\\.(json|avro|stats|puffin|gz)|metadata/version-hint\\.text|(data|metadata)/(.*/)?(\\.[^/]*\\.crc|\\.tarn-[^/]*)");

    private final IcebergFolder folder;
    private final Workspace workspace;

    public TableRemoval(IcebergFolder folder) {
        this.folder = folder;
        this.workspace = folder.workspace();
    }

    /** It also clears what a killed CREATE or DROP has left. */
    public void run() {
        while (!commit()) {
            workspace.engine().checkNotCancelled();
        }
        IcebergFolder.Version newest = Iterables.getLast(folder.versions(), null);
        if (newest == null || !newest.isDrop()) {
            // Another DROP has finished the work.
            return;
        }
        String end = newest.file().key();
        workspace
                .place()
                .delete(Stream.of(IcebergFolder.DATA, IcebergFolder.METADATA)
                        .flatMap(part -> workspace.files().list(folder.keyOf(part)).stream())
                        .map(LakeFiles.Entry::key)
                        .filter(key -> !key.equals(end))
                        .toList());
        workspace.place().delete(List.of(end));
    }

    private boolean commit() {
        IcebergFolder.Version newest = Iterables.getLast(folder.versions(), null);
        if (newest != null && newest.isDrop()) {
            return true;
        }
        Set<String> named = newest == null ? Set.of() : Failures.translate(folder.name(), this::namedKeys);
        for (LakeFiles.Entry file : workspace.files().list(folder.key())) {
            if (!named.contains(file.key())
                    && !OWN.matcher(Keys.below(folder.key(), file.key())).matches()) {
                throw refusal(
                        "its folder holds '" + file.key() + "', which is not part of it", "Move that file away first.");
            }
        }
        return workspace.create(folder.versionKey(newest == null ? 1 : newest.number() + 1), new byte[0]);
    }

    /** The files that other engines have added, under names of their own. */
    private Set<String> namedKeys() {
        IcebergTable table = IcebergTable.open(folder);
        Map<String, String> properties = table.table().properties();
        if (!properties.containsKey(TableLayout.CREATOR)
                || !PropertyUtil.propertyAsBoolean(properties, TableProperties.GC_ENABLED, true)) {
            throw refusal(
                    "Tarn did not create it, or it has gc.enabled = false", "Delete it with the tool that made it.");
        }
        return Reachable.files(table.table()).keySet().stream()
                .filter(location -> table.io().hasMoved() || table.io().owns(location))
                .map(table.io()::keyOf)
                .filter(key -> Keys.within(folder.keyOf(IcebergFolder.DATA), key))
                .collect(Collectors.toSet());
    }

    private TarnException refusal(String why, String fix) {
        return new TarnException(
                ErrorCode.ACCESS_DENIED, "The Iceberg table '" + folder.name() + "' is not dropped: " + why, fix);
    }
}
