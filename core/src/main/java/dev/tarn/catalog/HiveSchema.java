package dev.tarn.catalog;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tables of Hive's schema as they are stored, for an administrator to read. Tarn's own, which hold its secrets, are not among them. */
public final class HiveSchema {
    public static final List<String> TABLES = List.of("""
            BUCKETING_COLS CDS COLUMNS_V2 CTLGS DATABASE_PARAMS DBS DB_PRIVS FUNCS FUNC_RU GLOBAL_PRIVS HIVE_LOCKS
            IDXS INDEX_PARAMS PARTITIONS PARTITION_KEYS PARTITION_KEY_VALS PARTITION_PARAMS PART_COL_PRIVS
            PART_COL_STATS PART_PRIVS ROLES ROLE_MAP SDS SD_PARAMS SEQUENCE_TABLE SERDES SERDE_PARAMS
            SKEWED_COL_NAMES SKEWED_COL_VALUE_LOC_MAP SKEWED_STRING_LIST SKEWED_STRING_LIST_VALUES SKEWED_VALUES
            SORT_COLS TABLE_PARAMS TAB_COL_STATS TBLS TBL_COL_PRIVS TBL_PRIVS""".split("\\s", -1));

    private static final Pattern SECRET_NAME =
            Pattern.compile("(?is).*(passw|secret|token|credential|(access|account|private|api).?key).*");
    private static final Pattern SECRET_IN_URL = Pattern.compile("(?is).*(password=|://[^/@]*:[^/@]*@).*");

    private final Metastore metastore;

    HiveSchema(Metastore metastore) {
        this.metastore = metastore;
    }

    /** A parameter's value, or stars if it looks like a secret: other engines put their options there. */
    public static String masked(String name, String value) {
        return SECRET_NAME.matcher(name).matches()
                        || SECRET_IN_URL.matcher(value).matches()
                ? "******"
                : value;
    }

    /** Of one of {@link #TABLES}. */
    public List<Field> fields(String table) {
        // The join gives one row, even of an empty table.
        return metastore
                .read(sql -> sql.list(
                        "SELECT t.* FROM (SELECT 1) one LEFT JOIN " + quoted(table) + " t ON 1 = 0",
                        HiveSchema::fields))
                .get(0);
    }

    public List<List<@Nullable Object>> rows(String table) {
        List<Field> fields = fields(table);
        return metastore.read(sql -> sql.list("SELECT * FROM " + quoted(table), row -> values(row, fields)));
    }

    private static String quoted(String table) {
        return "`" + TABLES.get(TABLES.indexOf(table)) + "`";
    }

    private static List<Field> fields(ResultSet row) throws SQLException {
        ResultSetMetaData columns = row.getMetaData();
        List<Field> fields = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            DataType type = switch (Names.fold(columns.getColumnTypeName(i))) {
                case "bigint", "integer", "smallint", "int8", "int4", "int2" -> DataType.BIGINT;
                case "double precision", "float8" -> DataType.DOUBLE;
                case "boolean", "bool" -> DataType.BOOLEAN;
                case "bytea" -> DataType.VARBINARY;
                default -> DataType.STRING;
            };
            fields.add(new Field(columns.getColumnName(i), type));
        }
        return fields;
    }

    private static List<@Nullable Object> values(ResultSet row, List<Field> fields) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (Field field : fields) {
            int column = values.size() + 1;
            Object value = switch (field.type().kind()) {
                case BIGINT -> row.getLong(column);
                case DOUBLE -> row.getDouble(column);
                case BOOLEAN -> row.getBoolean(column);
                case VARBINARY -> row.getBytes(column);
                default -> row.getString(column);
            };
            if (row.wasNull()) {
                values.add(null);
            } else {
                values.add(
                        field.name().equals("PARAM_VALUE")
                                ? masked(row.getString("PARAM_KEY"), (String) value)
                                : value);
            }
        }
        return values;
    }
}
