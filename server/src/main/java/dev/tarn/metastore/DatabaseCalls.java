package dev.tarn.metastore;

import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveCatalogs;
import dev.tarn.catalog.hive.HiveDatabases;
import dev.tarn.types.Names;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.api.CreateDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DropCatalogRequest;
import org.apache.hadoop.hive.metastore.api.DropDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.GetCatalogResponse;
import org.apache.hadoop.hive.metastore.api.GetCatalogsResponse;
import org.apache.hadoop.hive.metastore.api.GetDatabaseObjectsResponse;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_catalog_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_database_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_database_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_catalog_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_database_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_database_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_catalog_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_database_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_database_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_all_databases_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_catalog_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_catalogs_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_database_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_database_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_databases_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_databases_req_args;
import org.jspecify.annotations.Nullable;

/** Catalogs and databases. */
final class DatabaseCalls {
    private final HiveCatalogs catalogs;
    private final HiveDatabases databases;

    DatabaseCalls(Hive hive) {
        this.catalogs = hive.catalogs();
        this.databases = hive.databases();
    }

    void register(Calls calls) {
        registerCatalogs(calls);
        calls.run(create_database_args.class, given -> create(Given.required(given.getDatabase(), "database")));
        calls.run(create_database_req_args.class, given -> create(database(given.getCreateDatabaseRequest())));
        calls.on(get_database_args.class, given -> get(Given.database(given.getName())));
        calls.on(
                get_database_req_args.class,
                given -> get(Given.database(
                        given.getRequest().getCatalogName(), given.getRequest().getName())));
        calls.on(get_all_databases_args.class, given -> names(null));
        calls.on(get_databases_args.class, given -> names(given.getPattern()));
        calls.on(
                get_databases_req_args.class,
                given -> new GetDatabaseObjectsResponse(matching(
                                databases,
                                Given.databasePattern(
                                        given.getRequest().getCatalogName(),
                                        given.getRequest().getPattern()))
                        .flatMap(name -> databases.find(name).stream())
                        .map(ToThrift::database)
                        .toList()));
        calls.run(alter_database_args.class, given -> alter(given.getDbname(), given.getDb()));
        calls.run(
                alter_database_req_args.class,
                given -> alter(
                        given.getAlterDbReq().getOldDbName(),
                        given.getAlterDbReq().getNewDb()));
        calls.run(
                drop_database_args.class,
                given -> databases.drop(Given.database(given.getName()), given.isDeleteData(), given.isCascade()));
        calls.run(drop_database_req_args.class, given -> drop(given.getReq()));
    }

    static Stream<DatabaseName> matching(HiveDatabases databases, DatabaseName pattern) {
        Predicate<String> wanted = Given.pattern(pattern.name());
        return databases.names(pattern.catalog()).stream().filter(name -> wanted.test(name.name()));
    }

    private void registerCatalogs(Calls calls) {
        calls.run(create_catalog_args.class, given -> {
            Catalog catalog = Given.required(given.getCatalog().getCatalog(), "catalog");
            catalog.setCreateTime(0);
            catalogs.create(FromThrift.catalog(catalog));
        });
        calls.on(get_catalogs_args.class, given -> new GetCatalogsResponse(catalogs.names()));
        calls.on(
                get_catalog_args.class,
                given -> new GetCatalogResponse(ToThrift.catalog(
                        catalogs.get(Given.catalog(given.getCatName().getName())))));
        calls.run(
                alter_catalog_args.class,
                given -> catalogs.alter(
                        Given.catalog(given.getRqst().getName()),
                        FromThrift.catalog(Given.required(given.getRqst().getNewCat(), "catalog"))));
        calls.run(drop_catalog_args.class, given -> {
            DropCatalogRequest request = given.getCatName();
            String name = Names.fold(Given.catalog(request.getName()));
            if (!request.isSetIfExists()
                    || !request.isIfExists()
                    || catalogs.names().contains(name)) {
                catalogs.drop(name);
            }
        });
    }

    private void create(Database database) {
        database.setCreateTime(0);
        databases.create(FromThrift.database(database));
    }

    private Database get(DatabaseName name) {
        return ToThrift.database(databases.get(name));
    }

    private List<String> names(@Nullable String pattern) {
        return matching(databases, Given.databasePattern(null, pattern))
                .map(DatabaseName::name)
                .toList();
    }

    private void alter(@Nullable String name, @Nullable Database given) {
        Database database = Given.required(given, "database");
        DatabaseName old = Given.database(database.getCatalogName(), name);
        database.setName(old.name());
        databases.alter(old, FromThrift.database(database));
    }

    private void drop(DropDatabaseRequest request) {
        DatabaseName name = Given.database(request.getCatalogName(), request.getName());
        if (!request.isIgnoreUnknownDb() || databases.find(name).isPresent()) {
            databases.drop(name, request.isDeleteData(), request.isCascade());
        }
    }

    private static Database database(CreateDatabaseRequest request) {
        Database database = new Database(
                request.getDatabaseName(), request.getDescription(), request.getLocationUri(), request.getParameters());
        database.setCatalogName(request.getCatalogName());
        database.setManagedLocationUri(request.getManagedLocationUri());
        database.setOwnerName(request.getOwnerName());
        database.setOwnerType(request.getOwnerType());
        database.setType(request.getType());
        return database;
    }
}
