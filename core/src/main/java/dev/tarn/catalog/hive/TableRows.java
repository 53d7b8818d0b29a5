package dev.tarn.catalog.hive;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveStore.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Tables of Hive's kind as rows and back. Those read lately are kept, and checked against their version at each use. */
final class TableRows {
    /** Joins and picks a table by the names of its catalog, its database and itself. */
    private static final String BY_NAME = """
             FROM `DBS` d JOIN `TBLS` t ON t.`DB_ID` = d.`DB_ID` JOIN `TARN_RELATIONS` r ON r.`TBL_ID` = t.`TBL_ID`
            WHERE d.`CTLG_NAME` = ? AND d.`NAME` = ? AND t.`TBL_NAME` = ?""";

    private static final int MOST_KEPT = 2_000;

    private final Cache<HiveName, StoredTable> kept =
            CacheBuilder.newBuilder().maximumSize(MOST_KEPT).build();

    /** Of whatever has a name, Tarn's own tables and views included. */
    record Header(long id, long definedVersion, boolean foreign) {}

    static Optional<Header> header(Sql sql, HiveName name) {
        return sql.find(
                "SELECT t.`TBL_ID`, `DEFINED_VERSION`, `IS_FOREIGN`" + BY_NAME,
                row -> new Header(row.getLong(1), row.getLong(2), row.getBoolean(3)),
                name.database().catalog(),
                name.database().name(),
                name.name());
    }

    /** A write must call it before it changes the table, so that only committed states are kept. */
    Optional<StoredTable> find(Sql sql, HiveName name) {
        return header(sql, name).filter(Header::foreign).map(header -> load(sql, name, header));
    }

    /** The same for a change, which Tarn's own tables are refused. */
    StoredTable require(Sql sql, HiveName name) {
        return load(sql, name, requireForeign(sql, name));
    }

    static Header requireForeign(Sql sql, HiveName name) {
        Header header = header(sql, name).orElseThrow(() -> HiveException.missing(name));
        if (!header.foreign()) {
            throw HiveException.other(
                    name + " is Tarn's own, and read-only for other engines", "Change it in Tarn's SQL.");
        }
        return header;
    }

    static void insert(Work work, long databaseId, HiveTable table) {
        Sql sql = work.sql();
        long descriptor = new DescriptorWriter(sql).insert(List.of(table.storage()));
        sql.insert(
                "TBLS",
                "TBL_ID, SD_ID, CREATE_TIME",
                table.id(),
                descriptor,
                table.times().created());
        sql.insert(
                "TARN_RELATIONS",
                "TBL_ID, TYPED_NAME, CREATED_VERSION, DEFINED_VERSION, IS_FOREIGN",
                table.id(),
                table.name().name(),
                work.version(),
                work.version(),
                true);
        fill(sql, databaseId, table, descriptor);
        Pairs.TABLE_PARAMS.insert(sql, Map.of(table.id(), table.parameters()));
        insertKeys(sql, table);
    }

    static void update(Work work, long databaseId, StoredTable old, HiveTable table) {
        Sql sql = work.sql();
        boolean sameStorage = table.storage().equals(old.table().storage());
        fill(
                sql,
                databaseId,
                table,
                sameStorage ? old.descriptor().id() : new DescriptorWriter(sql, old).insert(List.of(table.storage())));
        if (!sameStorage) {
            DescriptorWriter.delete(sql, List.of(old.descriptor().id()));
        }
        sql.update(
                "UPDATE `TARN_RELATIONS` SET `TYPED_NAME` = ?, `DEFINED_VERSION` = ? WHERE `TBL_ID` = ?",
                table.name().name(),
                work.version(),
                table.id());
        Pairs.TABLE_PARAMS.replace(sql, Map.of(table.id(), table.parameters()));
        if (!table.partitionKeys().equals(old.keys())) {
            sql.update("DELETE FROM `PARTITION_KEYS` WHERE `TBL_ID` = ?", table.id());
            insertKeys(sql, table);
        }
    }

    static void delete(Sql sql, long id, boolean deleteData) {
        String type = sql.list("SELECT `TBL_TYPE` FROM `TBLS` WHERE `TBL_ID` = ?", row -> row.getString(1), id)
                .get(0);
        boolean managed = HiveTable.isManaged(type, Pairs.TABLE_PARAMS.read(sql, id));
        List<Long> descriptors = new ArrayList<>();
        List<String> locations = new ArrayList<>();
        for (String owner : List.of("TBLS", "PARTITIONS")) {
            sql.each(
                    "SELECT `SD_ID`, `LOCATION` FROM `" + owner + "` JOIN `SDS` USING (`SD_ID`) WHERE `TBL_ID` = ?",
                    row -> {
                        descriptors.add(row.getLong(1));
                        String location = row.getString(2);
                        if (location != null
                                && (locations.isEmpty() || !Location.isWithin(location, locations.get(0)))) {
                            locations.add(location);
                        }
                    },
                    id);
        }
        for (String grants : List.of("TBL_PRIVS", "TBL_COL_PRIVS")) {
            sql.update("DELETE FROM `" + grants + "` WHERE `TBL_ID` = ? AND `AUTHORIZER` IS NOT NULL", id);
        }
        sql.update("DELETE FROM `TBLS` WHERE `TBL_ID` = ?", id);
        DescriptorWriter.delete(sql, descriptors);
        if (deleteData) {
            Removal.list(sql, managed ? Removal.Kind.TREE : Removal.Kind.SPARED, id, locations);
        }
    }

    private StoredTable load(Sql sql, HiveName name, Header header) {
        StoredTable known = kept.getIfPresent(name);
        if (known == null || known.id() != header.id() || known.definedVersion() != header.definedVersion()) {
            known = read(sql, name, header);
            kept.put(name, known);
        }
        return known;
    }

    private static StoredTable read(Sql sql, HiveName name, Header header) {
        long id = header.id();
        List<HiveColumn> keys = sql.list(
                "SELECT `PKEY_NAME`, `PKEY_TYPE`, `PKEY_COMMENT` FROM `PARTITION_KEYS` WHERE `TBL_ID` = ? ORDER BY `INTEGER_IDX`",
                row -> new HiveColumn(row.getString(1), row.getString(2), row.getString(3)),
                id);
        Sql.Reader<StoredTable> reader = row -> {
            DescriptorRow descriptor = DescriptorRow.read(row);
            HiveTable table = new HiveTable(
                    id,
                    name,
                    row.getString("TBL_TYPE"),
                    Objects.requireNonNull(DescriptorRow.complete(sql, List.of(descriptor), null)
                            .get(descriptor.id())),
                    keys,
                    Pairs.TABLE_PARAMS.read(sql, id),
                    new Owner(row.getString("OWNER"), row.getString("OWNER_TYPE")),
                    new HiveTable.Times(
                            row.getLong("CREATE_TIME"), row.getLong("LAST_ACCESS_TIME"), row.getLong("RETENTION")),
                    new HiveTable.ViewText(
                            row.getString("VIEW_ORIGINAL_TEXT"),
                            row.getString("VIEW_EXPANDED_TEXT"),
                            row.getBoolean("IS_REWRITE_ENABLED")));
            return new StoredTable(table, descriptor, header.definedVersion());
        };
        String query = "SELECT " + DescriptorRow.COLUMNS
                + ", t.* FROM `TBLS` t JOIN `SDS` s ON s.`SD_ID` = t.`SD_ID` WHERE `TBL_ID` = ?";
        return sql.list(query, reader, id).get(0);
    }

    private static void fill(Sql sql, long databaseId, HiveTable table, long descriptor) {
        sql.update(
                """
                UPDATE `TBLS` SET `DB_ID` = ?, `TBL_NAME` = ?, `TBL_TYPE` = ?, `SD_ID` = ?, `OWNER` = ?, `OWNER_TYPE` = ?,
                    `LAST_ACCESS_TIME` = ?, `RETENTION` = ?, `VIEW_ORIGINAL_TEXT` = ?, `VIEW_EXPANDED_TEXT` = ?,
                    `IS_REWRITE_ENABLED` = ?
                WHERE `TBL_ID` = ?
                """,
                databaseId,
                table.name().name(),
                table.type(),
                descriptor,
                table.owner().name(),
                table.owner().type(),
                table.times().lastAccess(),
                table.times().retention(),
                table.view().original(),
                table.view().expanded(),
                table.view().rewriteEnabled(),
                table.id());
    }

    private static void insertKeys(Sql sql, HiveTable table) {
        int place = 0;
        for (HiveColumn key : table.partitionKeys()) {
            sql.insert(
                    "PARTITION_KEYS",
                    "TBL_ID, INTEGER_IDX, PKEY_NAME, PKEY_TYPE, PKEY_COMMENT",
                    table.id(),
                    place++,
                    key.name(),
                    key.type(),
                    key.comment());
        }
    }
}
