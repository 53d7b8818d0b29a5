package dev.tarn.lake.iceberg;

import dev.tarn.storage.Keys;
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
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

/** VACUUM: forgets old snapshots, then deletes the files that only they named. */
final class Expiry {
    /** So far behind that no writer can still be about to create one of them again. */
    private static final int VERSIONS_KEPT = 100;

    /** No writer takes longer from a file to its commit. */
    private static final Duration LONGEST_WRITE = Duration.ofDays(3);

    private static final Pattern WRITTEN = Pattern.compile(
            "(data/.*|metadata/[^/]*)\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}([^/]*\\.(parquet|avro))?");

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
        Set<String> kept = Reachable.files(table).keySet();
        files.keySet().removeAll(kept);
        files.keySet().removeIf(location -> !owner.io().owns(location));
        owner.io().delete(files.keySet());
        deleteOldVersions(owner.folder());
        if (ownsItsFolder()) {
            deleteUncommitted(kept);
        }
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

    /** A table of the metastore, or one that was brought here, may share its folder with another. */
    private boolean ownsItsFolder() {
        return table.properties().containsKey(TableLayout.CREATOR)
                && !owner.io().hasMoved()
                && table instanceof HasTableOperations own
                && own.operations() instanceof FolderOperations;
    }

    /** What writers have left that died, or never learnt whether they had committed. */
    private void deleteUncommitted(Set<String> named) {
        IcebergFolder folder = owner.folder();
        // Another engine may reach the folder by another path, so a file is known by its own name, which has a UUID.
        Set<String> names = named.stream().map(Expiry::fileName).collect(Collectors.toSet());
        Set<String> keys =
                named.stream().filter(owner.io()::owns).map(owner.io()::keyOf).collect(Collectors.toSet());
        Instant newest = Instant.now().minus(LONGEST_WRITE);
        folder.workspace()
                .place()
                .delete(folder.workspace().files().list(folder.key()).stream()
                        .filter(file -> file.modified().isBefore(newest) && !keys.contains(file.key()))
                        .filter(file -> !names.contains(fileName(file.key())))
                        .filter(file -> folder.workspace()
                                .place()
                                .keyOf(file.location())
                                .equals(Optional.of(file.key())))
                        .map(LakeFiles.Entry::key)
                        .filter(key ->
                                WRITTEN.matcher(Keys.below(folder.key(), key)).matches())
                        .toList());
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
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
