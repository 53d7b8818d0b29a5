package dev.tarn.catalog.hive;

import com.google.common.base.Strings;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveGrant.Level;
import dev.tarn.catalog.hive.HiveGrant.Target;
import dev.tarn.catalog.hive.HiveStore.Work;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The privileges that other engines record. Each row has an AUTHORIZER, by which Tarn's own accounts pass it over. */
public final class HivePrivileges {
    private static final String DATABASE = " JOIN `DBS` d ON d.`DB_ID` = g.`DB_ID`";
    private static final String TABLE =
            " JOIN `TBLS` t ON t.`TBL_ID` = g.`TBL_ID` JOIN `DBS` d ON d.`DB_ID` = t.`DB_ID`";
    private static final String PARTITION =
            " JOIN `PARTITIONS` p ON p.`PART_ID` = g.`PART_ID`" + TABLE.replace("g.", "p.");

    private final HiveStore store;
    private final TableRows tables;

    /** In the order of the levels. */
    private enum Place {
        GLOBAL_PRIVS("USER_GRANT_ID", "USER_PRIV", "", "NULL, NULL, NULL, NULL, NULL"),
        DB_PRIVS("DB_GRANT_ID", "DB_PRIV", DATABASE, "d.`CTLG_NAME`, d.`NAME`, NULL, NULL, NULL"),
        TBL_PRIVS("TBL_GRANT_ID", "TBL_PRIV", TABLE, "d.`CTLG_NAME`, d.`NAME`, t.`TBL_NAME`, NULL, NULL"),
        TBL_COL_PRIVS(
                "TBL_COLUMN_GRANT_ID",
                "TBL_COL_PRIV",
                TABLE,
                "d.`CTLG_NAME`, d.`NAME`, t.`TBL_NAME`, NULL, `COLUMN_NAME`"),
        PART_PRIVS("PART_GRANT_ID", "PART_PRIV", PARTITION, "d.`CTLG_NAME`, d.`NAME`, t.`TBL_NAME`, `PART_NAME`, NULL"),
        PART_COL_PRIVS(
                "PART_COLUMN_GRANT_ID",
                "PART_COL_PRIV",
                PARTITION,
                "d.`CTLG_NAME`, d.`NAME`, t.`TBL_NAME`, `PART_NAME`, `COLUMN_NAME`");

        private final String id;
        private final String privilege;
        private final String joins;
        private final String names;

        Place(String id, String privilege, String joins, String names) {
            this.id = id;
            this.privilege = privilege;
            this.joins = joins;
            this.names = names;
        }

        static Place of(Level level) {
            return switch (level) {
                case GLOBAL -> GLOBAL_PRIVS;
                case DATABASE -> DB_PRIVS;
                case TABLE -> TBL_PRIVS;
                case COLUMN -> TBL_COL_PRIVS;
                case PARTITION -> PART_PRIVS;
                case PARTITION_COLUMN -> PART_COL_PRIVS;
            };
        }
    }

    HivePrivileges(HiveStore store, TableRows tables) {
        this.store = store;
        this.tables = tables;
    }

    /** Those on any object of this level. */
    public List<HiveGrant> list(Level level) {
        return store.read(sql -> read(sql, Place.of(level), Map.of()));
    }

    /** Those on exactly this object. There are none on what is missing, or is Tarn's own. */
    public List<HiveGrant> on(Target target) {
        try {
            return store.read(sql -> read(sql, Place.of(target.level()), key(sql, target)));
        } catch (HiveException notThere) {
            return List.of();
        }
    }

    /** Revokes and then grants, all or nothing. Granting a privilege again replaces it. */
    public void change(List<HiveGrant> revoked, boolean onlyGrantOption, List<HiveGrant> granted) {
        store.update(work -> {
            for (HiveGrant grant : revoked) {
                if (revoke(work.sql(), grant, onlyGrantOption) == 0) {
                    throw HiveException.other(
                            grant.holder().name() + " does not hold the privilege " + grant.privilege() + " there", "");
                }
            }
            granted.forEach(grant -> grant(work, grant));
        });
    }

    static void revokeAll(Sql sql, Owner holder) {
        for (Place place : Place.values()) {
            sql.update(
                    "DELETE FROM `" + place
                            + "` WHERE `AUTHORIZER` IS NOT NULL AND `PRINCIPAL_NAME` = ? AND `PRINCIPAL_TYPE` = ?",
                    holder.name(),
                    holder.type());
        }
    }

    private void grant(Work work, HiveGrant grant) {
        Sql sql = work.sql();
        if (HiveRoles.ROLE.equals(grant.holder().type())) {
            HiveRoles.requireId(sql, String.valueOf(grant.holder().name()));
        }
        revoke(sql, grant, false);
        Place place = Place.of(grant.on().level());
        Map<String, @Nullable Object> row = key(sql, grant);
        row.put(place.id, sql.number("SELECT coalesce(MAX(`" + place.id + "`), 0) + 1 FROM `" + place + "`"));
        row.put("GRANT_OPTION", grant.grantOption() ? 1 : 0);
        row.put("GRANTOR", grant.grantor().name());
        row.put("GRANTOR_TYPE", grant.grantor().type());
        row.put("AUTHORIZER", grant.authorizer());
        row.put("CREATE_TIME", work.created(grant.createTime()));
        // Tarn's own grants go by these names. Other engines' go by id, and so follow a rename.
        List<String> names = switch (place) {
            case GLOBAL_PRIVS -> List.of("CATALOG_NAME");
            case DB_PRIVS -> List.of("CATALOG_NAME", "DB_NAME");
            case TBL_PRIVS, TBL_COL_PRIVS -> List.of("CATALOG_NAME", "DB_NAME", "TBL_NAME");
            case PART_PRIVS, PART_COL_PRIVS -> List.of();
        };
        names.forEach(column -> row.put(column, ""));
        sql.insert(place.name(), String.join(", ", row.keySet()), row.values().toArray());
    }

    private int revoke(Sql sql, HiveGrant grant, boolean onlyGrantOption) {
        Place place = Place.of(grant.on().level());
        Map<String, @Nullable Object> key = key(sql, grant);
        if (!grant.authorizer().isEmpty()) {
            key.put("AUTHORIZER", grant.authorizer());
        }
        String statement = onlyGrantOption ? "UPDATE `%s` AS g SET `GRANT_OPTION` = 0" : "DELETE FROM `%s` AS g";
        return sql.update(statement.formatted(place) + where(key), key.values().toArray());
    }

    private Map<String, @Nullable Object> key(Sql sql, HiveGrant grant) {
        Map<String, @Nullable Object> key = key(sql, grant.on());
        key.put("PRINCIPAL_NAME", grant.holder().name());
        key.put("PRINCIPAL_TYPE", grant.holder().type());
        key.put(Place.of(grant.on().level()).privilege, grant.privilege());
        return key;
    }

    /** The columns that name the object, with their values. */
    private Map<String, @Nullable Object> key(Sql sql, Target target) {
        Map<String, @Nullable Object> key = new LinkedHashMap<>();
        if (target.database() != null && target.table() != null) {
            StoredTable table = tables.require(sql, target.database().child(target.table()));
            if (target.partition().isEmpty()) {
                key.put("TBL_ID", table.id());
            } else {
                String name = PartitionNames.of(table.keys(), target.partition());
                key.put(
                        "PART_ID",
                        HiveStatistics.partitionIds(sql, table.id(), List.of(name))
                                .get(name));
            }
            if (target.column() != null) {
                key.put("COLUMN_NAME", target.column());
            }
        } else if (target.database() != null) {
            key.put("DB_ID", DatabaseRows.requireId(sql, target.database()));
        }
        return key;
    }

    private static String where(Map<String, @Nullable Object> key) {
        return " WHERE g.`AUTHORIZER` IS NOT NULL"
                + key.keySet().stream()
                        .map(column -> " AND g.`" + column + "` = ?")
                        .collect(Collectors.joining());
    }

    private static List<HiveGrant> read(Sql sql, Place place, Map<String, @Nullable Object> key) {
        String query =
                "SELECT %s, `PRINCIPAL_NAME`, `PRINCIPAL_TYPE`, `%s`, `GRANT_OPTION`, `GRANTOR`, `GRANTOR_TYPE`, `AUTHORIZER`, g.`CREATE_TIME` FROM `%s` g"
                        .formatted(place.names, place.privilege, place);
        // A database in the recycle bin has no name.
        String visible = place == Place.GLOBAL_PRIVS ? "" : " AND d.`NAME` IS NOT NULL";
        return sql.list(
                query + place.joins + where(key) + visible + " ORDER BY `" + place.id + "`",
                HivePrivileges::read,
                key.values().toArray());
    }

    private static HiveGrant read(ResultSet row) throws SQLException {
        Target target = new Target(
                row.getString(1) == null ? null : new DatabaseName(row.getString(1), row.getString(2)),
                row.getString(3),
                PartitionNames.values(Strings.nullToEmpty(row.getString(4))),
                row.getString(5));
        return new HiveGrant(
                target,
                new Owner(row.getString(6), row.getString(7)),
                row.getString(8),
                row.getInt(9) != 0,
                new Owner(row.getString(10), row.getString(11)),
                row.getString(12),
                row.getLong(13));
    }
}
