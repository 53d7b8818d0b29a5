package dev.tarn.metastore;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.HiveTables.Entry;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AllTableConstraintsResponse;
import org.apache.hadoop.hive.metastore.api.CheckConstraintsResponse;
import org.apache.hadoop.hive.metastore.api.DefaultConstraintsResponse;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.ForeignKeysResponse;
import org.apache.hadoop.hive.metastore.api.GetFieldsResponse;
import org.apache.hadoop.hive.metastore.api.GetSchemaResponse;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTableResult;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesResult;
import org.apache.hadoop.hive.metastore.api.NotNullConstraintsResponse;
import org.apache.hadoop.hive.metastore.api.PrimaryKeysResponse;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.TableMeta;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_all_materialized_view_objects_for_rewriting_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_all_table_constraints_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_all_tables_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_check_constraints_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_default_constraints_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_fields_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_fields_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_fields_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_foreign_keys_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_materialized_views_for_rewriting_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_not_null_constraints_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_primary_keys_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_schema_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_schema_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_schema_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_meta_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_names_by_filter_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_objects_by_name_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_tables_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_tables_by_type_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_unique_constraints_args;
import org.apache.hadoop.hive.metastore.api.UniqueConstraintsResponse;
import org.jspecify.annotations.Nullable;

/** The calls that get and list tables. */
final class TableReads {
    private final Hive hive;
    private final VisibleTables tables;

    TableReads(Hive hive, VisibleTables tables) {
        this.hive = hive;
        this.tables = tables;
    }

    void register(Calls calls) {
        calls.removed("get_table", GetTableRequest.class, request -> new Replies.Bare(get(request)));
        calls.on(get_table_req_args.class, given -> new GetTableResult(get(given.getReq())));
        calls.removed(
                "get_table_objects_by_name", GetTablesRequest.class, request -> new Replies.Bare(getAll(request)));
        calls.on(get_table_objects_by_name_req_args.class, given -> new GetTablesResult(getAll(given.getReq())));
        calls.on(get_all_tables_args.class, given -> names(matching(Given.database(given.getDb_name()), null)));
        calls.on(
                get_tables_args.class,
                given -> names(matching(Given.database(given.getDb_name()), given.getPattern())));
        calls.on(
                get_tables_by_type_args.class,
                given -> names(matching(Given.database(given.getDb_name()), given.getPattern())
                        .filter(entry -> !given.isSetTableType() || entry.type().equals(given.getTableType()))));
        calls.on(get_table_names_by_filter_args.class, this::filter);
        calls.on(get_table_meta_args.class, this::meta);
        calls.on(
                get_materialized_views_for_rewriting_args.class,
                given -> names(matching(Given.database(given.getDb_name()), null)
                        .filter(entry -> entry.type().equals(HiveTable.MATERIALIZED_VIEW)
                                && tables.outline(entry.name()).view().rewriteEnabled())));
        // Rewriting needs Hive's transactions, to tell whether a view is up to date.
        calls.on(get_all_materialized_view_objects_for_rewriting_args.class, given -> List.of());
        registerColumns(calls);
        registerConstraints(calls);
    }

    private void registerColumns(Calls calls) {
        calls.on(get_fields_args.class, given -> fields(Given.name(given.getDb_name(), given.getTable_name()), false));
        calls.on(
                get_fields_with_environment_context_args.class,
                given -> fields(Given.name(given.getDb_name(), given.getTable_name()), false));
        calls.on(
                get_fields_req_args.class,
                given -> new GetFieldsResponse(fields(
                        Given.name(
                                given.getReq().getCatName(),
                                given.getReq().getDbName(),
                                given.getReq().getTblName()),
                        false)));
        calls.on(get_schema_args.class, given -> fields(Given.name(given.getDb_name(), given.getTable_name()), true));
        calls.on(
                get_schema_with_environment_context_args.class,
                given -> fields(Given.name(given.getDb_name(), given.getTable_name()), true));
        calls.on(
                get_schema_req_args.class,
                given -> new GetSchemaResponse(fields(
                        Given.name(
                                given.getReq().getCatName(),
                                given.getReq().getDbName(),
                                given.getReq().getTblName()),
                        true)));
    }

    /** No table has any, since creating one is refused. */
    private static void registerConstraints(Calls calls) {
        calls.on(get_primary_keys_args.class, given -> new PrimaryKeysResponse(List.of()));
        calls.on(get_foreign_keys_args.class, given -> new ForeignKeysResponse(List.of()));
        calls.on(get_unique_constraints_args.class, given -> new UniqueConstraintsResponse(List.of()));
        calls.on(get_not_null_constraints_args.class, given -> new NotNullConstraintsResponse(List.of()));
        calls.on(get_default_constraints_args.class, given -> new DefaultConstraintsResponse(List.of()));
        calls.on(get_check_constraints_args.class, given -> new CheckConstraintsResponse(List.of()));
        calls.on(
                get_all_table_constraints_args.class,
                given -> new AllTableConstraintsResponse(new SQLAllTableConstraints()));
    }

    private Table get(GetTableRequest request) {
        HiveTable table = tables.get(Given.name(request.getCatName(), request.getDbName(), request.getTblName()));
        Table struct = write(table);
        if (request.isGetColumnStats()) {
            var statistics = hive.statistics().ofTable(table.id(), Figures.engine(request.getEngine()));
            struct.setColStats(
                    statistics.isEmpty() ? null : Figures.write(table.name(), null, request.getEngine(), statistics));
        }
        return struct;
    }

    private List<Table> getAll(GetTablesRequest request) {
        List<Table> found = new ArrayList<>();
        requested(request).forEach(name -> {
            try {
                found.add(write(tables.outline(name)));
            } catch (HiveException missing) {
                // As in Hive, the answer has those that exist.
            }
        });
        return found.stream()
                .map(table -> Projection.apply(table, request.getProjectionSpec()))
                .toList();
    }

    /** With a pattern for the tables, the database is a pattern too. */
    private Stream<HiveName> requested(GetTablesRequest request) {
        DatabaseName database = Given.database(request.getCatName(), request.getDbName());
        List<String> names = Lists.transform(Given.list(request.getTblNames()), Names::fold);
        if (!request.isSetTablesPattern()) {
            hive.databases().get(database);
            if (!request.isSetTblNames()) {
                throw HiveException.refused("The request names no tables", "");
            }
            return names.stream().map(database::child).distinct();
        }
        List<DatabaseName> databases =
                DatabaseCalls.matching(hive.databases(), database).toList();
        if (databases.isEmpty()) {
            throw HiveException.missing(database);
        }
        Set<String> named = Set.copyOf(names);
        return databases.stream()
                .flatMap(each -> matching(each, request.getTablesPattern()))
                .map(Entry::name)
                .filter(name -> named.isEmpty() || named.contains(name.name()));
    }

    private Table write(HiveTable table) {
        Table struct = ToThrift.table(table);
        if (table.type().equals(HiveTable.MATERIALIZED_VIEW)) {
            hive.materializations()
                    .find(table.id())
                    .ifPresent(built -> struct.setCreationMetadata(CreationRecords.write(hive, table.name(), built)));
        }
        return struct;
    }

    private List<String> filter(get_table_names_by_filter_args given) {
        String stated = Strings.nullToEmpty(given.getDbname());
        DatabaseName database = Given.database(stated.endsWith("#") ? stated + "!" : stated);
        if (database.name().isEmpty() || database.catalog().isEmpty()) {
            throw HiveException.missing(database);
        }
        if (!given.isSetFilter()) {
            throw HiveException.refused("The filter is missing", "");
        }
        return names(tables.list(database, given.getFilter()).stream()
                .limit(given.getMax_tables() < 0 ? Long.MAX_VALUE : given.getMax_tables()));
    }

    private List<TableMeta> meta(get_table_meta_args given) {
        List<String> types = Given.list(given.getTbl_types());
        return DatabaseCalls.matching(hive.databases(), Given.databasePattern(null, given.getDb_patterns()))
                .flatMap(database -> matching(database, given.getTbl_patterns()))
                .filter(entry -> types.isEmpty() || types.contains(entry.type()))
                .map(TableReads::meta)
                .toList();
    }

    private static TableMeta meta(Entry entry) {
        TableMeta meta =
                new TableMeta(entry.name().database().name(), entry.name().name(), entry.type());
        meta.setCatName(entry.name().database().catalog());
        meta.setComments(entry.comment());
        meta.setOwnerName(entry.owner().name());
        meta.setOwnerType(Given.type(entry.owner()));
        return meta;
    }

    private List<FieldSchema> fields(HiveName name, boolean withKeys) {
        hive.databases().get(name.database());
        HiveTable table = tables.get(name);
        return ToThrift.columns(Stream.concat(
                        table.storage().columns().stream(),
                        table.partitionKeys().stream().filter(key -> withKeys))
                .toList());
    }

    private Stream<Entry> matching(DatabaseName database, @Nullable String pattern) {
        Predicate<String> wanted = Given.pattern(pattern);
        return tables.list(database, "").stream()
                .filter(entry -> wanted.test(entry.name().name()));
    }

    private static List<String> names(Stream<Entry> entries) {
        return entries.map(entry -> entry.name().name()).toList();
    }
}
