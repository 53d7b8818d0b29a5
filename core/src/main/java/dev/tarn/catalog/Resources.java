package dev.tarn.catalog;

import dev.tarn.schema.Medium;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** The places in S3 for cold files, and the storage policies that send files there. */
public final class Resources {
    private final Metastore metastore;
    private final Sites sites;

    Resources(Metastore metastore, Sites sites) {
        this.metastore = metastore;
        this.sites = sites;
    }

    /**
     * Other warehouses may use the same URL, so this one takes a prefix of its own below it.
     *
     * @param check whether to write the marker now. Otherwise the first cold file brings it.
     */
    public void create(String name, String url, Map<String, String> properties, boolean check) {
        long id = metastore.write((sql, version) -> Sequence.BACKEND.next(sql));
        Backend resource = new Backend(id, ownPrefix(url), "", Medium.HDD, false, name, properties);
        if (check) {
            sites.of(resource).mark();
        }
        change(sql -> {
            if (sql.exists("SELECT 1 FROM `TARN_BACKENDS` WHERE `RESOURCE_NAME` = ?", name)) {
                throw new StaleSnapshotException(resource.toString());
            }
            Backends.insert(sql, resource);
        });
    }

    public void modify(Backend resource) {
        change(sql -> Backends.update(sql, resource));
    }

    public void drop(Backend resource) {
        change(sql -> {
            for (StoragePolicy policy : StoragePolicy.readAll(sql)) {
                if (policy.resourceId() == resource.id()) {
                    throw inUse("The " + resource, "the storage policy '" + policy.name() + "'", "Drop that first.");
                }
            }
            if (Copies.anyOn(sql, resource.id())
                    || sql.exists("SELECT 1 FROM `TARN_LEFTOVERS` WHERE `BACKEND_ID` = ? LIMIT 1", resource.id())) {
                throw inUse(
                        "The " + resource,
                        "data files",
                        "Upkeep brings them back or deletes them; ADMIN REBALANCE DISK does so now.");
            }
            sql.update("DELETE FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ?", resource.id());
        });
        Backends.vacate(sites.of(resource), List.of());
    }

    /** In order of name. */
    public List<StoragePolicy> policies() {
        return metastore.read(StoragePolicy::readAll);
    }

    public StoragePolicy policy(String name) {
        return metastore.read(sql -> StoragePolicy.require(sql, name));
    }

    /** Stores a policy, which must be new unless it replaces one. */
    public void put(StoragePolicy policy, boolean replaces) {
        metastore.update(sql -> {
            boolean existed = sql.update("DELETE FROM `TARN_STORAGE_POLICIES` WHERE `NAME` = ?", policy.name()) > 0;
            if (existed != replaces
                    || !sql.exists("SELECT 1 FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ?", policy.resourceId())) {
                throw new StaleSnapshotException("the storage policy " + policy.name());
            }
            policy.insert(sql);
        });
    }

    public void drop(StoragePolicy policy) {
        metastore.update(sql -> {
            sql.list("""
                    SELECT `TBL_NAME` FROM `TBLS` JOIN `TARN_TABLES` USING (`TBL_ID`) JOIN `DBS` USING (`DB_ID`)
                    WHERE `NAME` IS NOT NULL AND `TBL_ID` IN (
                        SELECT `TBL_ID` FROM `TABLE_PARAMS`
                        WHERE `PARAM_KEY` IN ('storage_policy', 'dynamic_partition.storage_policy') AND trim(`PARAM_VALUE`) = ?
                        UNION SELECT `TBL_ID` FROM `PARTITION_PARAMS` JOIN `PARTITIONS` USING (`PART_ID`)
                        WHERE `PARAM_KEY` = 'storage_policy' AND trim(`PARAM_VALUE`) = ?)
                    """, row -> row.getString(1), policy.name(), policy.name()).forEach(table -> {
                throw inUse(
                        "The storage policy '" + policy.name() + "'",
                        "the table " + table,
                        "Set its storage_policy to '' first.");
            });
            sql.update("DELETE FROM `TARN_STORAGE_POLICIES` WHERE `NAME` = ?", policy.name());
        });
    }

    static String ownPrefix(String url) {
        return url + "/tarn-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    private void change(Consumer<Sql> work) {
        metastore.update(work.andThen(GlobalChanges::announce));
    }

    private static TarnException inUse(String what, String user, String fix) {
        return new TarnException(ErrorCode.INVALID_STATEMENT, what + " is still used by " + user, fix);
    }
}
