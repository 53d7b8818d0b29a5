package dev.tarn.catalog.hive;

import dev.tarn.catalog.Claims;
import dev.tarn.catalog.Metastore;
import java.nio.file.Path;
import java.time.Clock;

/**
 * The catalog as a Hive Metastore. Each call is one transaction on the newest state, and fails with a
 * {@link HiveException} where Hive would refuse. It is safe for many threads.
 */
public final class Hive {
    private final HiveStore store;
    private final Claims claims;
    private final HiveDatabases databases;
    private final TableRows rows = new TableRows();
    private final HiveTables tables;
    private final HivePartitions partitions;

    public Hive(Metastore metastore, Claims claims, Path dataDirectory, Clock clock) {
        this.claims = claims;
        this.store = new HiveStore(metastore, dataDirectory, clock);
        this.databases = new HiveDatabases(store);
        this.tables = new HiveTables(store, rows);
        this.partitions = new HivePartitions(store, rows);
    }

    /** The warehouse's own, by which clients tell one metastore from another. */
    public String id() {
        return store.read(sql -> sql.list("SELECT `WAREHOUSE_ID` FROM `TARN_WAREHOUSE`", row -> row.getString(1)))
                .get(0);
    }

    public HiveCatalogs catalogs() {
        return new HiveCatalogs(store);
    }

    public HiveDatabases databases() {
        return databases;
    }

    public HiveTables tables() {
        return tables;
    }

    public HivePartitions partitions() {
        return partitions;
    }

    /** Other engines' functions, each a Java class. */
    public HiveFunctions functions() {
        return new HiveFunctions(store, HiveFunctions.JAVA);
    }

    /** Tarn's own, which share their names with those and nothing else. */
    public HiveFunctions aliasFunctions() {
        return new HiveFunctions(store, HiveFunctions.ALIAS);
    }

    public HiveStatistics statistics() {
        return new HiveStatistics(store);
    }

    public Materializations materializations() {
        return new Materializations(store);
    }

    public HiveRoles roles() {
        return new HiveRoles(store);
    }

    public HivePrivileges privileges() {
        return new HivePrivileges(store, rows);
    }

    public HiveLocks locks() {
        return new HiveLocks(store, claims);
    }

    public HiveInserts inserts() {
        return new HiveInserts(store, rows);
    }

    public HiveLocations locations() {
        return new HiveLocations(store);
    }

    /** Moves a directory back whose rename never committed. Every write through this class does so first. */
    public void settleMove() {
        store.update(work -> {});
    }

    /** Deletes the directories that drops have given up. Drops through this class do so themselves. */
    public void deleteDropped() {
        Removal.finish(store);
    }
}
