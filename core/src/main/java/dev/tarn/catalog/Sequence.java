package dev.tarn.catalog;

/** The sources of ids. Hive keys its own by the names of its model classes. */
public enum Sequence {
    DATABASE("org.apache.hadoop.hive.metastore.model.MDatabase"),
    TABLE("org.apache.hadoop.hive.metastore.model.MTable"),
    PARTITION("org.apache.hadoop.hive.metastore.model.MPartition"),
    STORAGE_DESCRIPTOR("org.apache.hadoop.hive.metastore.model.MStorageDescriptor"),
    COLUMN_DESCRIPTOR("org.apache.hadoop.hive.metastore.model.MColumnDescriptor"),
    SERDE("org.apache.hadoop.hive.metastore.model.MSerDeInfo"),
    INDEX("org.apache.hadoop.hive.metastore.model.MIndex"),
    CATALOG("org.apache.hadoop.hive.metastore.model.MCatalog"),
    FUNCTION("org.apache.hadoop.hive.metastore.model.MFunction"),
    STRING_LIST("org.apache.hadoop.hive.metastore.model.MStringList"),
    TABLE_STATISTICS("org.apache.hadoop.hive.metastore.model.MTableColumnStatistics"),
    PARTITION_STATISTICS("org.apache.hadoop.hive.metastore.model.MPartitionColumnStatistics"),
    LOCK("dev.tarn.HiveLock"),
    ALTER_JOB("dev.tarn.AlterJob"),
    BACKEND("dev.tarn.Backend"),
    TABLET("dev.tarn.Tablet"),
    REPLICA("dev.tarn.Replica"),
    FILE("dev.tarn.DataFile"),
    LAKE_CATALOG("dev.tarn.LakeCatalog");

    private final String key;

    Sequence(String key) {
        this.key = key;
    }

    String key() {
        return key;
    }

    public long next(Sql sql) {
        return take(sql, 1);
    }

    /** The first of so many ids in a row. */
    public long take(Sql sql, long count) {
        return sql.number("""
                INSERT INTO `SEQUENCE_TABLE` VALUES (?, ?) ON CONFLICT (`SEQUENCE_NAME`)
                DO UPDATE SET `NEXT_VAL` = `SEQUENCE_TABLE`.`NEXT_VAL` + ? RETURNING `NEXT_VAL`
                """, key, 1 + count, count) - count;
    }
}
