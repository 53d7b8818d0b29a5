package dev.tarn.catalog;

import dev.tarn.schema.Medium;
import dev.tarn.schema.Placer;
import dev.tarn.storage.Keys;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.S3Place;
import dev.tarn.storage.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place for files: a backend, which takes replicas, or a resource, which takes the cold files of storage policies.
 *
 * @param location a directory or an S3 URL. A relative one lies in the data directory.
 * @param leaving whether it is being decommissioned
 * @param resource its name, if it is a resource
 * @param properties those of its S3 connection, secrets included
 */
public record Backend(
        long id,
        String location,
        String tag,
        Medium medium,
        boolean leaving,
        @Nullable String resource,
        Map<String, String> properties) {
    /** The one that a new warehouse has, inside its data directory. */
    public static final long FIRST = 1;

    public Backend {
        properties = Map.copyOf(properties);
    }

    public boolean isResource() {
        return resource != null;
    }

    /** Backends and resources, by id. */
    static List<Backend> readAll(Sql sql) {
        Parameters.Found parameters = Parameters.BACKEND.readAll(sql);
        return List.copyOf(sql.list(
                "SELECT `BACKEND_ID`, `LOCATION`, `TAG`, `MEDIUM`, `LEAVING`, `RESOURCE_NAME` FROM `TARN_BACKENDS` ORDER BY 1",
                row -> new Backend(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        Medium.valueOf(row.getString(4)),
                        row.getBoolean(5),
                        row.getString(6),
                        parameters.of(row.getLong(1)))));
    }

    /**
     * Makes a catalog that of a warehouse with one backend, the first, which has every file. Its resources get new
     * prefixes, so that it shares no file with the warehouse that it was copied from.
     */
    static void keepOnlyFirst(Sql sql) {
        List<Backend> resources =
                readAll(sql).stream().filter(Backend::isResource).toList();
        sql.update("""
                DELETE FROM `TARN_REPLICAS` AS r WHERE EXISTS (
                    SELECT 1 FROM `TARN_REPLICAS` WHERE `TABLET_ID` = r.`TABLET_ID` AND `BACKEND_ID` < r.`BACKEND_ID`)
                """);
        sql.update("""
                INSERT INTO `TARN_BACKENDS` (`BACKEND_ID`, `LOCATION`, `TAG`, `MEDIUM`) VALUES (?, ?, 'default', 'HDD')
                ON CONFLICT (`BACKEND_ID`) DO UPDATE SET `LEAVING` = FALSE, `DRAINED_VERSION` = NULL
                """, FIRST, OwnFiles.TABLES);
        sql.update("UPDATE `TARN_REPLICAS` SET `BACKEND_ID` = ?", FIRST);
        List.of("TARN_COPIES", "TARN_LEFTOVERS", "TARN_MANIFESTS")
                .forEach(table -> sql.update("DELETE FROM `" + table + "`"));
        sql.update("DELETE FROM `TARN_BACKENDS` WHERE `BACKEND_ID` <> ? AND `RESOURCE_NAME` IS NULL", FIRST);
        sql.update("""
                INSERT INTO `TARN_COPIES` (`PATH`, `BACKEND_ID`, `CHECKED_MILLIS`)
                SELECT DISTINCT `PATH`, 1, 0 FROM `TARN_FILES` WHERE `PATH` IS NOT NULL
                """);
        for (Backend resource : resources) {
            sql.update(
                    "UPDATE `TARN_BACKENDS` SET `LOCATION` = ? WHERE `BACKEND_ID` = ?",
                    Resources.ownPrefix(Keys.parent(resource.location())),
                    resource.id());
        }
        GlobalChanges.announce(sql);
    }

    public Site.Spec spec(Path dataDirectory) {
        String absolute = S3Place.isUrl(location)
                ? location
                : dataDirectory.resolve(location).toString();
        return new Site.Spec(id, absolute, properties, isResource());
    }

    Placer.Candidate candidate(Placer.Fitness health) {
        return new Placer.Candidate(id, tag, medium, leaving ? Placer.Fitness.LEAVING : health);
    }

    @Override
    public String toString() {
        return isResource() ? "resource '" + resource + "'" : "backend " + id + " (" + location + ")";
    }
}
