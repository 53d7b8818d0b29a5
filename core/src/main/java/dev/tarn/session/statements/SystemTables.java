package dev.tarn.session.statements;

import dev.tarn.catalog.HiveSchema;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Securable.Level;
import dev.tarn.query.bind.NameFilter;
import dev.tarn.query.bind.Namespace;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables of {@code information_schema}, {@code mysql} and {@code sys}. Each holds only what its reader may see. */
final class SystemTables {
    private static final String ROUTINES =
            "SPECIFIC_NAME ROUTINE_CATALOG ROUTINE_SCHEMA ROUTINE_NAME ROUTINE_TYPE DATA_TYPE"
                    + " DTD_IDENTIFIER ROUTINE_BODY ROUTINE_DEFINITION EXTERNAL_NAME EXTERNAL_LANGUAGE PARAMETER_STYLE"
                    + " IS_DETERMINISTIC SQL_DATA_ACCESS SQL_PATH SECURITY_TYPE CREATED LAST_ALTERED SQL_MODE ROUTINE_COMMENT"
                    + " DEFINER CHARACTER_SET_CLIENT COLLATION_CONNECTION DATABASE_COLLATION";
    private static final String PARAMETERS =
            "SPECIFIC_CATALOG SPECIFIC_SCHEMA SPECIFIC_NAME ORDINAL_POSITION PARAMETER_MODE"
                    + " PARAMETER_NAME DATA_TYPE CHARACTER_MAXIMUM_LENGTH CHARACTER_OCTET_LENGTH NUMERIC_PRECISION NUMERIC_SCALE"
                    + " DATETIME_PRECISION CHARACTER_SET_NAME COLLATION_NAME DTD_IDENTIFIER ROUTINE_TYPE";
    private static final String TRIGGERS = "TRIGGER_CATALOG TRIGGER_SCHEMA TRIGGER_NAME EVENT_MANIPULATION"
            + " EVENT_OBJECT_CATALOG EVENT_OBJECT_SCHEMA EVENT_OBJECT_TABLE ACTION_ORDER ACTION_CONDITION ACTION_STATEMENT"
            + " ACTION_ORIENTATION ACTION_TIMING ACTION_REFERENCE_OLD_TABLE ACTION_REFERENCE_NEW_TABLE"
            + " ACTION_REFERENCE_OLD_ROW ACTION_REFERENCE_NEW_ROW CREATED SQL_MODE DEFINER CHARACTER_SET_CLIENT"
            + " COLLATION_CONNECTION DATABASE_COLLATION";
    private static final String EVENTS =
            "EVENT_CATALOG EVENT_SCHEMA EVENT_NAME DEFINER TIME_ZONE EVENT_BODY EVENT_DEFINITION"
                    + " EVENT_TYPE EXECUTE_AT INTERVAL_VALUE INTERVAL_FIELD SQL_MODE STARTS ENDS STATUS ON_COMPLETION CREATED"
                    + " LAST_ALTERED LAST_EXECUTED EVENT_COMMENT ORIGINATOR CHARACTER_SET_CLIENT COLLATION_CONNECTION"
                    + " DATABASE_COLLATION";
    private static final String FOREIGN_KEYS =
            "CONSTRAINT_CATALOG CONSTRAINT_SCHEMA CONSTRAINT_NAME UNIQUE_CONSTRAINT_CATALOG"
                    + " UNIQUE_CONSTRAINT_SCHEMA UNIQUE_CONSTRAINT_NAME MATCH_OPTION UPDATE_RULE DELETE_RULE TABLE_NAME"
                    + " REFERENCED_TABLE_NAME";

    private SystemTables() {}

    static List<String> names(String database, StatementContext context) {
        return List.copyOf(in(database, NameFilter.NONE, context).keySet());
    }

    static SystemTable<?> named(String database, String name, NameFilter filter, StatementContext context) {
        Map<String, Supplier<SystemTable<?>>> tables = in(database, filter, context);
        Supplier<SystemTable<?>> table = tables.get(Names.fold(name));
        if (table == null) {
            throw Namespace.unknownTable(database, name, tables.keySet());
        }
        return table.get();
    }

    private static SystemTable<?> stored(String table, HiveSchema schema) {
        Listing<List<@Nullable Object>> listing = new Listing<>();
        for (Field field : schema.fields(table)) {
            int index = listing.fields().size();
            listing.column(field.name(), field.type(), row -> row.get(index));
        }
        return new SystemTable<>(listing, () -> schema.rows(table));
    }

    private static Map<String, Supplier<SystemTable<?>>> in(
            String database, NameFilter filter, StatementContext context) {
        if (database.equals(Namespace.SYS)) {
            context.access().global(Privilege.ADMIN);
            Map<String, Supplier<SystemTable<?>>> stored = new TreeMap<>();
            HiveSchema.TABLES.forEach(name -> stored.put(
                    Names.fold(name), () -> stored(name, context.catalog().hiveSchema())));
            return stored;
        }
        if (!database.equals(Namespace.INFORMATION_SCHEMA)) {
            return new TreeMap<>(Map.of("user", () -> GrantListings.users(context)));
        }
        SchemaTables schema = new SchemaTables(() -> Schemas.tables(filter, context), context);
        KeyTables keys = new KeyTables(() -> Schemas.tables(filter, context));
        Map<String, Supplier<SystemTable<?>>> tables = new TreeMap<>();
        tables.put("schemata", schema::schemata);
        tables.put("tables", schema::tables);
        tables.put("views", schema::views);
        tables.put("partitions", schema::partitions);
        tables.put("columns", () -> ColumnTables.columns(() -> Schemas.tables(filter, context)));
        tables.put("statistics", keys::statistics);
        tables.put("key_column_usage", keys::usage);
        tables.put("table_constraints", keys::constraints);
        tables.put("user_privileges", () -> GrantListings.privileges(Level.CATALOG, context));
        tables.put("schema_privileges", () -> GrantListings.privileges(Level.DATABASE, context));
        tables.put("table_privileges", () -> GrantListings.privileges(Level.TABLE, context));
        tables.put("column_privileges", () -> GrantListings.privileges(Level.COLUMN, context));
        tables.put("copy_errors_history", () -> CopyErrorTables.history(context));
        tables.put("query_history", () -> HistoryTables.queries(context));
        tables.put("load_history", () -> HistoryTables.loads(context));
        tables.put("upkeep", () -> HistoryTables.upkeep(context));
        tables.put("upkeep_errors", () -> HistoryTables.upkeepErrors(context));
        tables.put("hot_copies", () -> HotCopyTable.of(context));
        tables.put("processlist", () -> ProcessStatements.table(true, context));
        tables.put(
                "session_variables",
                () -> SessionStatements.variables(
                        false, "VARIABLE_NAME VARIABLE_VALUE DEFAULT_VALUE CHANGED", context));
        tables.put(
                "global_variables",
                () -> SessionStatements.variables(true, "VARIABLE_NAME VARIABLE_VALUE DEFAULT_VALUE CHANGED", context));
        tables.put(
                "character_sets",
                () -> ServerFacts.characterSets("CHARACTER_SET_NAME DESCRIPTION DEFAULT_COLLATE_NAME MAXLEN"));
        tables.put(
                "collations",
                () -> ServerFacts.collations("COLLATION_NAME CHARACTER_SET_NAME ID IS_DEFAULT IS_COMPILED SORTLEN"));
        tables.put("engines", () -> ServerFacts.engines("ENGINE SUPPORT COMMENT TRANSACTIONS XA SAVEPOINTS"));
        tables.put("routines", () -> SystemTable.empty(ROUTINES));
        tables.put("parameters", () -> SystemTable.empty(PARAMETERS));
        tables.put("triggers", () -> SystemTable.empty(TRIGGERS));
        tables.put("events", () -> SystemTable.empty(EVENTS));
        tables.put("referential_constraints", () -> SystemTable.empty(FOREIGN_KEYS));
        tables.put(
                "check_constraints",
                () -> SystemTable.empty("CONSTRAINT_CATALOG CONSTRAINT_SCHEMA CONSTRAINT_NAME CHECK_CLAUSE"));
        return tables;
    }
}
