package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lists a database's tables, with a filter that the catalog's database evaluates. */
final class TableListing {
    private static final String FIELD = "hive_filter_field_";
    private static final String PARAMETER = FIELD + "params__";
    private static final String TYPE = "CASE WHEN `IS_FOREIGN` THEN `TBL_TYPE` ELSE '" + HiveTable.EXTERNAL + "' END";
    private static final String VALUE =
            "(SELECT `PARAM_VALUE` FROM `TABLE_PARAMS` p WHERE p.`TBL_ID` = t.`TBL_ID` AND `PARAM_KEY` = ?)";

    private TableListing() {}

    static Optional<HiveTables.Entry> find(Sql sql, HiveName name) {
        Condition named =
                new Condition.Comparison(FIELD + "tableName__", "=", List.of(new Condition.Literal(name.name(), true)));
        return read(sql, name.database(), Optional.of(named)).stream().findAny();
    }

    static List<HiveTables.Entry> read(Sql sql, DatabaseName database, Optional<Condition> filter) {
        FilterSql condition = new FilterSql();
        String test = filter.map(parsed -> condition.render(parsed, each -> compare(each, condition)))
                .orElse("TRUE");
        List<Object> arguments = new ArrayList<>(List.of("comment", database.catalog(), database.name()));
        arguments.addAll(condition.arguments());
        return sql.list(
                """
                SELECT `TBL_NAME`, %s, `IS_FOREIGN`, %s, `OWNER`, t.`OWNER_TYPE`, t.`CREATE_TIME`
                FROM `DBS` d JOIN `TBLS` t ON t.`DB_ID` = d.`DB_ID` JOIN `TARN_RELATIONS` r ON r.`TBL_ID` = t.`TBL_ID`
                WHERE `CTLG_NAME` = ? AND `NAME` = ? AND (`IS_FOREIGN` OR `TBL_TYPE` <> '%s') AND %s ORDER BY 1
                """.formatted(TYPE, VALUE, HiveTable.VIEW, test),
                row -> new HiveTables.Entry(
                        database.child(row.getString(1)),
                        row.getString(2),
                        row.getBoolean(3),
                        row.getString(4),
                        new Owner(row.getString(5), row.getString(6)),
                        row.getLong(7)),
                arguments.toArray());
    }

    private static String compare(Condition.Comparison test, FilterSql condition) {
        if (test.key().equals(FIELD + "last_access__")) {
            return condition.compare("`LAST_ACCESS_TIME`", KeyType.INTEGER, test);
        }
        if (test.key().startsWith(PARAMETER)) {
            String key = test.key().substring(PARAMETER.length());
            condition.arguments().add(key);
            String own = key.equals(HiveTable.TABLE_TYPE) ? "'" + HiveTable.ICEBERG + "'" : "NULL";
            return condition.compare(
                    "CASE WHEN `IS_FOREIGN` THEN " + VALUE + " ELSE " + own + " END", KeyType.ANY, test);
        }
        String subject = switch (test.key()) {
            case FIELD + "owner__" -> "`OWNER`";
            case FIELD + "tableName__" -> "`TBL_NAME`";
            case FIELD + "tableType__" -> TYPE;
            default ->
                throw HiveException.other(
                        "Tables cannot be filtered by '" + test.key() + "'",
                        "The fields are " + FIELD
                                + " followed by owner__, last_access__, tableName__, tableType__ or params__KEY.");
        };
        return condition.compare(subject, KeyType.TEXT, test);
    }
}
