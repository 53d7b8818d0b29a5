package dev.tarn.metastore;

import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveGrant;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveTables;
import dev.tarn.catalog.hive.Selection;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AlterTableRequest;
import org.apache.hadoop.hive.metastore.api.AlterTableResponse;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.DropTableRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_with_cascade_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_table_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_table_with_constraints_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_table_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_table_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_table_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.translate_table_dryrun_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.truncate_table_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.truncate_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_creation_metadata_args;
import org.apache.hadoop.hive.metastore.api.TruncateTableRequest;
import org.apache.hadoop.hive.metastore.api.TruncateTableResponse;
import org.jspecify.annotations.Nullable;

/** The calls that create, alter, truncate and drop tables. */
final class TableWrites {
    private static final String EXPECTED_KEY = "expected_parameter_key";
    private static final String EXPECTED_VALUE = "expected_parameter_value";

    private final Hive hive;
    private final HiveTables tables;

    TableWrites(Hive hive) {
        this.hive = hive;
        this.tables = hive.tables();
    }

    void register(Calls calls) {
        calls.run(create_table_args.class, given -> create(given.getTbl()));
        calls.run(create_table_with_environment_context_args.class, given -> create(given.getTbl()));
        calls.run(create_table_with_constraints_args.class, given -> {
            refuseAny(
                    given.getPrimaryKeys(),
                    given.getForeignKeys(),
                    given.getUniqueConstraints(),
                    given.getNotNullConstraints(),
                    given.getDefaultConstraints(),
                    given.getCheckConstraints());
            create(given.getTbl());
        });
        calls.run(create_table_req_args.class, given -> {
            CreateTableRequest request = given.getRequest();
            refuseAny(
                    request.getPrimaryKeys(),
                    request.getForeignKeys(),
                    request.getUniqueConstraints(),
                    request.getNotNullConstraints(),
                    request.getDefaultConstraints(),
                    request.getCheckConstraints());
            create(request.getTable());
        });
        // Tarn creates a table as it is given.
        calls.on(translate_table_dryrun_args.class, given -> given.getRequest().getTable());
        calls.run(
                update_creation_metadata_args.class,
                given -> CreationRecords.store(
                        hive,
                        Given.name(given.getCatName(), given.getDbname(), given.getTbl_name()),
                        Given.required(given.getCreation_metadata(), "metadata")));
        registerAlter(calls);
        registerRemoval(calls);
    }

    private void registerAlter(Calls calls) {
        calls.run(
                alter_table_args.class,
                given -> alter(Given.name(given.getDbname(), given.getTbl_name()), given.getNew_tbl(), null));
        calls.run(
                alter_table_with_environment_context_args.class,
                given -> alter(
                        Given.name(given.getDbname(), given.getTbl_name()),
                        given.getNew_tbl(),
                        given.getEnvironment_context()));
        calls.run(
                alter_table_with_cascade_args.class,
                given -> alter(
                        Given.name(given.getDbname(), given.getTbl_name()),
                        given.getNew_tbl(),
                        new EnvironmentContext(Map.of("CASCADE", Boolean.toString(given.isCascade())))));
        calls.on(alter_table_req_args.class, given -> {
            AlterTableRequest request = given.getReq();
            EnvironmentContext context =
                    Objects.requireNonNullElseGet(request.getEnvironmentContext(), EnvironmentContext::new);
            if (request.isSetExpectedParameterKey() && request.isSetExpectedParameterValue()) {
                context.putToProperties(EXPECTED_KEY, request.getExpectedParameterKey());
                context.putToProperties(EXPECTED_VALUE, request.getExpectedParameterValue());
            }
            alter(
                    Given.name(request.getCatName(), request.getDbName(), request.getTableName()),
                    request.getTable(),
                    context);
            return new AlterTableResponse();
        });
    }

    private void registerRemoval(Calls calls) {
        calls.run(
                drop_table_args.class,
                given -> tables.drop(Given.name(given.getDbname(), given.getName()), given.isDeleteData()));
        calls.run(
                drop_table_with_environment_context_args.class,
                given -> tables.drop(Given.name(given.getDbname(), given.getName()), given.isDeleteData()));
        calls.run(drop_table_req_args.class, given -> {
            DropTableRequest request = given.getDropTableReq();
            tables.drop(
                    Given.name(request.getCatalogName(), request.getDbName(), request.getTableName()),
                    request.isDeleteData());
        });
        calls.run(
                truncate_table_args.class,
                given -> truncate(Given.name(given.getDbName(), given.getTableName()), given.getPartNames(), null));
        calls.on(truncate_table_req_args.class, given -> {
            TruncateTableRequest request = given.getReq();
            truncate(
                    Given.name(request.getDbName(), request.getTableName()),
                    request.getPartNames(),
                    request.getEnvironmentContext());
            return new TruncateTableResponse();
        });
    }

    private void create(@Nullable Table given) {
        Table table = Given.required(given, "table");
        table.setCreateTime(0);
        HiveName name = tables.create(FromThrift.table(table)).name();
        if (table.isSetPrivileges()) {
            new PrivilegeCalls(hive)
                    .grantAll(
                            new HiveGrant.Target(name.database(), name.name(), List.of(), null), table.getPrivileges());
        }
        if (table.isSetCreationMetadata()) {
            CreationRecords.store(hive, name, table.getCreationMetadata());
        }
        if (table.isSetColStats()) {
            StatisticsCalls.store(hive, List.of(table.getColStats()), null, false);
        }
    }

    private void alter(HiveName name, @Nullable Table given, @Nullable EnvironmentContext context) {
        Table table = Given.required(given, "table");
        if (!table.isSetCatName()) {
            table.setCatName(name.database().catalog());
        }
        if (table.isSetSd()
                && Names.same(table.getCatName(), name.database().catalog())
                && tables.find(name).filter(old -> !old.isView()).isPresent()) {
            Given.required(table.getSd().getLocation(), "table's location");
        }
        String key = Given.property(context, EXPECTED_KEY);
        String value = Given.property(context, EXPECTED_VALUE);
        tables.alter(
                name,
                FromThrift.table(table),
                new HiveTables.Alter(
                        Boolean.parseBoolean(Given.property(context, "CASCADE")),
                        Given.measures(context),
                        key == null || value == null ? Map.of() : Map.of(key, value)));
    }

    private void truncate(HiveName name, @Nullable List<String> partitions, @Nullable EnvironmentContext context) {
        if (Boolean.parseBoolean(Given.property(context, "truncateSkipDataDeletion"))) {
            throw TarnException.unsupported("A truncate that keeps the files", null, "");
        }
        tables.truncate(name, partitions == null ? Selection.ALL : new Selection.Named(partitions));
    }

    private static void refuseAny(@Nullable List<?>... constraints) {
        if (Stream.of(constraints).anyMatch(some -> some != null && !some.isEmpty())) {
            throw TarnException.unsupported("A constraint on a Hive table", null, "Create the table without it.");
        }
    }
}
