package dev.tarn.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The metastore's four tables of grants. A row holds the path of its {@link Securable}, one name to a column. */
enum GrantTable {
    GLOBAL_PRIVS("USER_GRANT_ID", "USER_PRIV", 1),
    DB_PRIVS("DB_GRANT_ID", "DB_PRIV", 2),
    TBL_PRIVS("TBL_GRANT_ID", "TBL_PRIV", 3),
    TBL_COL_PRIVS("TBL_COLUMN_GRANT_ID", "TBL_COL_PRIV", 4);

    static final String USER = "USER";
    static final String ROLE = "ROLE";

    // The other rows are other engines', and grant nothing here.
    private static final String OWN = "`AUTHORIZER` IS NULL";
    private static final List<String> PATH = List.of("CATALOG_NAME", "DB_NAME", "TBL_NAME", "COLUMN_NAME");

    private final String idColumn;
    private final String privilegeColumn;
    private final int depth;

    GrantTable(String idColumn, String privilegeColumn, int depth) {
        this.idColumn = idColumn;
        this.privilegeColumn = privilegeColumn;
        this.depth = depth;
    }

    static GrantTable of(Grant grant) {
        return values()[Math.max(0, grant.on().path().size() - 1)];
    }

    /** The keys are the type of a principal followed by its name. */
    void readInto(Map<String, Set<Grant>> grants, Sql sql) {
        sql.each("SELECT `" + String.join("`, `", columns()) + "` FROM `" + this + "` WHERE " + OWN, row -> {
            List<String> path = new ArrayList<>();
            for (int i = 0; i < depth; i++) {
                path.add(row.getString(4 + i));
            }
            Securable on = path.get(0).isEmpty() ? Securable.GLOBAL : new Securable(path);
            grants.computeIfAbsent(row.getString(1) + row.getString(2), principal -> new HashSet<>())
                    .add(new Grant(Privilege.valueOf(row.getString(3)), on));
        });
    }

    void insert(Principal holder, Grant grant, Principal.User grantor, Transaction transaction) {
        Sql sql = transaction.sql();
        List<@Nullable Object> row = new ArrayList<>(key(holder, grant));
        long id = sql.number("SELECT COALESCE(MAX(`" + idColumn + "`), 0) + 1 FROM `" + this + "`");
        Collections.addAll(row, id, grantor.key(), transaction.seconds());
        String columns = String.join(", ", columns()) + ", " + idColumn + ", GRANTOR, CREATE_TIME";
        if (this != GLOBAL_PRIVS) {
            columns += this == DB_PRIVS ? ", DB_ID" : ", TBL_ID";
            row.add(objectId(grant.on().path(), sql).orElse(null));
        }
        sql.insert(name(), columns, row.toArray());
    }

    void delete(Principal holder, Grant grant, Sql sql) {
        deleteWhere(key(holder, grant), sql);
    }

    void deleteAll(Principal holder, Sql sql) {
        deleteWhere(List.of(type(holder), holder.key()), sql);
    }

    private void deleteWhere(List<String> values, Sql sql) {
        String condition = String.join("` = ? AND `", columns().subList(0, values.size()));
        sql.update("DELETE FROM `" + this + "` WHERE " + OWN + " AND `" + condition + "` = ?", values.toArray());
    }

    private Optional<Long> objectId(List<String> path, Sql sql) {
        return this == DB_PRIVS
                ? sql.find(
                        "SELECT `DB_ID` FROM `DBS` WHERE `NAME` = ? AND `CTLG_NAME` = 'hive'",
                        row -> row.getLong(1),
                        path.get(1))
                : sql.find(
                        "SELECT `TBL_ID` FROM `TBLS` JOIN `DBS` USING (`DB_ID`) WHERE `NAME` = ? AND `CTLG_NAME` = 'hive' AND `TBL_NAME` = ?",
                        row -> row.getLong(1),
                        path.get(1),
                        path.get(2));
    }

    private List<String> columns() {
        List<String> columns = new ArrayList<>(List.of("PRINCIPAL_TYPE", "PRINCIPAL_NAME", privilegeColumn));
        columns.addAll(PATH.subList(0, depth));
        return columns;
    }

    private static List<String> key(Principal holder, Grant grant) {
        List<String> values = new ArrayList<>(
                List.of(type(holder), holder.key(), grant.privilege().name()));
        values.addAll(grant.on().path().isEmpty() ? List.of("") : grant.on().path());
        return values;
    }

    private static String type(Principal holder) {
        return holder instanceof Principal.Role ? ROLE : USER;
    }
}
