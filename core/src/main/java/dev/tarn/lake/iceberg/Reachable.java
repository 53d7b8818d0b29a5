package dev.tarn.lake.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;

/** The files that a table's snapshots name. */
final class Reachable {
    /** In the order, and under the names, of VACUUM's columns. */
    enum Kind {
        DATA_FILES,
        POSITION_DELETE_FILES,
        EQUALITY_DELETE_FILES,
        MANIFEST_FILES,
        MANIFEST_LISTS,
        PARTITION_STATS_FILES
    }

    private Reachable() {}

    /** By location. */
    static Map<String, Kind> files(Table table) {
        Map<String, Kind> files = new HashMap<>();
        for (Snapshot snapshot : table.snapshots()) {
            if (snapshot.manifestListLocation() != null) {
                files.put(snapshot.manifestListLocation(), Kind.MANIFEST_LISTS);
            }
            for (ManifestFile manifest : snapshot.allManifests(table.io())) {
                if (files.put(manifest.path(), Kind.MANIFEST_FILES) == null) {
                    forEachIn(manifest, table, file -> files.put(file.location(), kind(file)));
                }
            }
        }
        table.partitionStatisticsFiles().forEach(file -> files.put(file.path(), Kind.PARTITION_STATS_FILES));
        return files;
    }

    /** The manifest's files that are not deleted. The action may not keep one. */
    static void forEachIn(ManifestFile manifest, Table table, Consumer<ContentFile<?>> action) {
        try (ManifestReader<? extends ContentFile<?>> files = manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, table.io(), table.specs())
                : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
            files.forEach(action);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static Kind kind(ContentFile<?> file) {
        return switch (file.content()) {
            case POSITION_DELETES -> Kind.POSITION_DELETE_FILES;
            case EQUALITY_DELETES -> Kind.EQUALITY_DELETE_FILES;
            default -> Kind.DATA_FILES;
        };
    }
}
