package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The functions of one type. Those of the other are not seen, but their names are taken. */
public final class HiveFunctions {
    static final int JAVA = 1;
    /** Not one of Hive's numbers. */
    static final int ALIAS = 100;

    private static final String SELECT = """
            SELECT `FUNC_ID`, `CTLG_NAME`, `NAME`, `FUNC_NAME`, `CLASS_NAME`, f.`OWNER_NAME`, f.`OWNER_TYPE`, f.`CREATE_TIME`
            FROM `FUNCS` f JOIN `DBS` d ON d.`DB_ID` = f.`DB_ID` WHERE `FUNC_TYPE` = ? AND `CTLG_NAME` = ? AND
            """;

    private final HiveStore store;
    private final int type;

    HiveFunctions(HiveStore store, int type) {
        this.store = store;
        this.type = type;
    }

    public Optional<HiveFunction> find(HiveName name) {
        return store.read(sql -> find(sql, name));
    }

    public HiveFunction get(HiveName name) {
        return find(name).orElseThrow(() -> missing(name));
    }

    /** In order of name. */
    public List<HiveFunction> list(DatabaseName database) {
        return store.read(sql -> read(sql, "`NAME` = ? ORDER BY 4", type, database.catalog(), database.name()));
    }

    /** Those of all a catalog's databases. */
    public List<HiveFunction> listAll(String catalog) {
        return store.read(sql -> read(sql, "`NAME` IS NOT NULL ORDER BY 3, 4", type, Names.fold(catalog)));
    }

    public void create(HiveFunction function) {
        store.update(work -> insert(work.sql(), function, work.created(function.createTime())));
    }

    /** Replaces it, perhaps under another name. */
    public void alter(HiveName name, HiveFunction function) {
        store.update(work -> {
            long created = delete(work.sql(), name).createTime();
            insert(work.sql(), function, function.createTime() == 0 ? created : function.createTime());
        });
    }

    /** Makes, replaces or drops it as the change says. Other writers wait while that runs. */
    public void compute(HiveName name, UnaryOperator<Optional<HiveFunction>> change) {
        store.update(work -> {
            Optional<HiveFunction> old = find(work.sql(), name);
            old.ifPresent(function -> delete(work.sql(), name));
            change.apply(old).ifPresent(function -> insert(work.sql(), function, work.created(function.createTime())));
        });
    }

    public void drop(HiveName name) {
        store.update(work -> delete(work.sql(), name));
    }

    private HiveFunction delete(Sql sql, HiveName name) {
        HiveFunction function = find(sql, name).orElseThrow(() -> missing(name));
        sql.update(
                "DELETE FROM `FUNCS` WHERE `DB_ID` = ? AND `FUNC_NAME` = ?",
                DatabaseRows.requireId(sql, name.database()),
                name.name());
        return function;
    }

    private void insert(Sql sql, HiveFunction function, long created) {
        HiveName name = function.name();
        HiveRules.checkWord("function", name.name());
        long databaseId = DatabaseRows.requireId(sql, name.database());
        if (sql.exists("SELECT 1 FROM `FUNCS` WHERE `DB_ID` = ? AND `FUNC_NAME` = ?", databaseId, name.name())) {
            throw HiveException.exists(ErrorCode.DUPLICATE_NAME, "Function " + name);
        }
        long id = Sequence.FUNCTION.next(sql);
        sql.insert(
                "FUNCS",
                "FUNC_ID, DB_ID, FUNC_NAME, FUNC_TYPE, CLASS_NAME, OWNER_NAME, OWNER_TYPE, CREATE_TIME",
                id,
                databaseId,
                name.name(),
                type,
                function.definition(),
                function.owner().name(),
                function.owner().type(),
                created);
        int place = 0;
        for (HiveFunction.Resource resource : function.resources()) {
            sql.insert(
                    "FUNC_RU",
                    "FUNC_ID, INTEGER_IDX, RESOURCE_TYPE, RESOURCE_URI",
                    id,
                    place++,
                    resource.type(),
                    resource.uri());
        }
    }

    private Optional<HiveFunction> find(Sql sql, HiveName name) {
        return read(
                        sql,
                        "`NAME` = ? AND `FUNC_NAME` = ?",
                        type,
                        name.database().catalog(),
                        name.database().name(),
                        name.name())
                .stream()
                .findAny();
    }

    private static List<HiveFunction> read(Sql sql, String condition, Object... arguments) {
        return sql.list(
                SELECT + condition,
                row -> new HiveFunction(
                        new DatabaseName(row.getString(2), row.getString(3)).child(row.getString(4)),
                        row.getString(5),
                        sql.list(
                                "SELECT `RESOURCE_TYPE`, `RESOURCE_URI` FROM `FUNC_RU` WHERE `FUNC_ID` = ? ORDER BY `INTEGER_IDX`",
                                resource -> new HiveFunction.Resource(resource.getInt(1), resource.getString(2)),
                                row.getLong(1)),
                        new Owner(row.getString(6), row.getString(7)),
                        row.getLong(8)),
                arguments);
    }

    private static HiveException missing(HiveName name) {
        return HiveException.missing(ErrorCode.UNKNOWN_FUNCTION, "Function " + name);
    }
}
