package dev.tarn.lake.iceberg;

import dev.tarn.storage.LakeFiles;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

/** VACUUM: forgets old snapshots, then deletes the files that only they named. */
final class Expiry {
    /** So far behind that no writer can still be about to create one of them again. */
    private static final int VERSIONS_KEPT = 100;

    private final IcebergTable owner;
    private final Table table;

    Expiry(IcebergTable owner) {
        this.owner = owner;
        this.table = owner.table();
    }

    Rows run(Statement.Vacuum statement) {
        Map<String, Reachable.Kind> files = Reachable.files(table);
        Failures.checking(ErrorCode.INVALID_ARGUMENT, "Nothing was deleted.", () -> expiry(statement))
                .commit();
        files.keySet().removeAll(Reachable.files(table).keySet());
        files.keySet().removeIf(location -> !owner.io().owns(location));
        owner.io().delete(files.keySet());
        deleteOldVersions(owner.folder());
        List<Reachable.Kind> kinds = List.of(Reachable.Kind.values());
        return Rows.of(
                kinds.stream()
                        .map(kind -> new Field("deleted_" + Names.fold(kind.name()) + "_count", DataType.BIGINT))
                        .toList(),
                List.of(kinds.stream()
                        .map(kind -> (long) Collections.frequency(files.values(), kind))
                        .toList()));
    }

    private ExpireSnapshots expiry(Statement.Vacuum statement) {
        if (!PropertyUtil.propertyAsBoolean(table.properties(), TableProperties.GC_ENABLED, true)) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "The table '" + owner.name() + "' has gc.enabled = false",
                    "Its files may belong to other tables too.");
        }
        ExpireSnapshots expiry = table.expireSnapshots().cleanupLevel(ExpireSnapshots.CleanupLevel.NONE);
        if (statement.olderThan() != null) {
            expiry.expireOlderThan(new Versions(owner).millis(statement.olderThan(), statement.position()));
        }
        if (statement.retainLast() != null) {
            expiry.retainLast((int) Math.min(statement.retainLast(), Integer.MAX_VALUE));
        }
        return expiry;
    }

    private static void deleteOldVersions(IcebergFolder folder) {
        List<IcebergFolder.Version> versions = folder.versions();
        Instant dayAgo = Instant.now().minus(Duration.ofDays(1));
        folder.workspace()
                .place()
                .delete(versions.subList(0, Math.max(0, versions.size() - 1 - VERSIONS_KEPT)).stream()
                        .map(IcebergFolder.Version::file)
                        .filter(file -> file.modified().isBefore(dayAgo))
                        .map(LakeFiles.Entry::key)
                        .toList());
    }
}
