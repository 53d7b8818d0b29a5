package dev.tarn.session.statements;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.formats.RowSource;
import dev.tarn.lake.ExportPlanner;
import dev.tarn.lake.FileCatalog;
import dev.tarn.lake.IcebergCreator;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.lake.hive.HiveDefinition;
import dev.tarn.lake.hive.HiveLake;
import dev.tarn.lake.iceberg.MetastoreOperations;
import dev.tarn.lake.iceberg.TableCreation;
import dev.tarn.session.Result;
import dev.tarn.storage.Keys;
import dev.tarn.syntax.tree.ColumnDefinition;
import dev.tarn.syntax.tree.LakeClauses;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** CREATE TABLE with ENGINE = hive, iceberg or broker. */
final class ExternalTableStatement {
    private static final List<String> ENGINES = List.of("hive", "iceberg", "broker");
    private static final String LOCATION = "location";

    private final Statement.CreateTable create;
    private final StatementContext context;
    private final TableClauses clauses;
    private final String engine;
    private final ExternalClauses stated;
    private final HiveName name;
    private final Map<String, String> properties;
    private final HiveLake lake;

    private ExternalTableStatement(Statement.CreateTable create, StatementContext context) {
        this.create = create;
        this.context = context;
        this.clauses = create.clauses();
        this.engine = Names.fold(String.valueOf(clauses.engine()));
        this.stated = new ExternalClauses(create, clauses, engine);
        this.name = HiveName.of(
                context.names().databaseOf(create.name()).name(), create.name().last());
        this.properties = new TreeMap<>(clauses.properties());
        this.lake = context.foreign().lake();
        Optional.ofNullable(create.lake().location()).ifPresent(location -> properties.put(LOCATION, location));
    }

    static boolean takes(TableClauses clauses) {
        return clauses.engine() != null
                && ENGINES.contains(Names.fold(clauses.engine().text()));
    }

    static Result run(Statement.CreateTable create, StatementContext context) {
        new ExternalTableStatement(create, context).create(Optional.empty());
        return Result.ok();
    }

    /** An Iceberg table appears with its rows. Another is made first, and dropped again if the query fails. */
    static Result run(Statement.CreateTableAs select, StatementContext context) {
        if (select.orReplace()) {
            throw TarnException.unsupported("OR REPLACE with this ENGINE", select.position(), "Use INSERT OVERWRITE.");
        }
        RowSource source = WrittenQuery.local(select.query(), "CREATE TABLE … AS with this ENGINE", context)
                .source();
        RowSource rows = new RowSource(
                source.sql(),
                ExportPlanner.named(source.fields(), select.columns(), select.position()),
                source.estimatedRows());
        List<ColumnDefinition> columns = rows.fields().stream()
                .map(field -> new ColumnDefinition(
                        select.position(),
                        field.name(),
                        field.type().isText() ? DataType.STRING : field.type(),
                        false,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        ""))
                .toList();
        Statement.CreateTable create = new Statement.CreateTable(
                select.position(),
                select.name(),
                select.ifNotExists(),
                columns,
                List.of(),
                select.clauses(),
                select.lake());
        return Result.affected(new ExternalTableStatement(create, context).create(Optional.of(rows)));
    }

    private long create(Optional<RowSource> rows) {
        stated.check();
        StatedMetastore.check(properties, context);
        try {
            if (context.names().find(create.name()).isPresent()
                    || context.names().isForeign(create.name())) {
                throw new TarnException(
                        ErrorCode.TABLE_EXISTS,
                        "Table '" + create.name().last() + "' already exists",
                        create.name().position(),
                        "Drop it, or choose another name.");
            }
            if (properties.keySet().stream().anyMatch(property -> property.matches("(iceberg\\.)?(database|table)"))) {
                return store(link(), rows);
            }
            return switch (engine) {
                case "iceberg" -> iceberg(rows);
                case "broker" ->
                    store(
                            stated.definition(name, context.foreign().owner())
                                    .broker(
                                            properties,
                                            new BrokerAccess(context).paths(properties, clauses.brokerProperties())),
                            rows);
                default -> {
                    String location = location();
                    yield store(
                            stated.definition(name, context.foreign().owner())
                                    .hive(properties, location, stated.isExternal()),
                            rows);
                }
            };
        } catch (TarnException failure) {
            if (create.ifNotExists() && failure.code() == ErrorCode.TABLE_EXISTS) {
                return 0;
            }
            throw failure;
        }
    }

    private long store(HiveTable table, Optional<RowSource> rows) {
        ForeignTable stored = new ForeignTable(context.catalog().hive().tables().create(table));
        try {
            if (rows.isPresent() && !stored.isOfFiles()) {
                throw TarnException.unsupported(
                        "A query for a table that stands for another", create.position(), "Use INSERT.");
            }
            return rows.map(given -> lake.insert(
                            stored,
                            new RowSource(
                                    given.sql(),
                                    given.fields().stream()
                                            .map(field -> new Field(Names.fold(field.name()), field.type()))
                                            .toList(),
                                    given.estimatedRows()),
                            false))
                    .orElse(0L);
        } catch (RuntimeException failure) {
            context.catalog().hive().tables().drop(name, true);
            throw failure;
        }
    }

    private long iceberg(Optional<RowSource> rows) {
        String metadata = properties.remove(HiveTable.METADATA_LOCATION);
        if (metadata != null) {
            HiveDefinition.requireKnown(properties, List.of());
            if (!create.columns().isEmpty()) {
                throw TarnException.unsupported(
                        "A list of columns beside metadata_location", create.position(), "The metadata has them.");
            }
            String file = lake.absolute(metadata);
            lake.icebergOperations(
                            name, context.foreign().owner(), permitted(Keys.parent(Keys.parent(file)), context), true)
                    .register(file);
            return 0;
        }
        stated.requireColumns();
        MetastoreOperations operations =
                lake.icebergOperations(name, context.foreign().owner(), location(), stated.isExternal());
        // Doris's names for them.
        Map.of("write-format", "write.format.default", "compression-codec", "write.parquet.compression-codec")
                .forEach((doris, own) ->
                        Optional.ofNullable(properties.remove(doris)).ifPresent(value -> properties.put(own, value)));
        Optional.ofNullable(clauses.comment()).ifPresent(comment -> properties.put("comment", comment));
        TableCreation creation = new TableCreation(
                operations,
                new LakeClauses(
                        null,
                        null,
                        stated.partitionKeys(),
                        List.of(),
                        List.of(),
                        List.of(),
                        properties,
                        null,
                        List.of(),
                        false));
        if (rows.isPresent()) {
            return creation.create(rows.get(), false).stream()
                    .mapToLong(TableCreation.Written::rows)
                    .sum();
        }
        creation.createEmpty(
                create.columns().stream().map(IcebergCreator::field).toList(),
                create.columns().stream().map(ColumnDefinition::comment).toList());
        return 0;
    }

    /** Doris's older form names another table of the metastore. */
    private HiveTable link() {
        String prefix = engine.equals("iceberg") ? "iceberg." : "";
        HiveDefinition.requireKnown(properties, List.of(prefix + "database", prefix + "table"));
        if (!properties.containsKey(prefix + "table")) {
            throw new TarnException(
                    ErrorCode.INVALID_PROPERTY,
                    "The property '" + prefix + "table' is missing",
                    "Name the table that this one stands for.");
        }
        Name target = new Name(
                create.position(),
                List.of(
                        properties.getOrDefault(
                                prefix + "database", name.database().name()),
                        properties.getOrDefault(prefix + "table", "")));
        context.access().table(Privilege.SELECT, target);
        return stated.definition(name, context.foreign().owner())
                .link(
                        context.foreign()
                                .find(target)
                                .filter(found -> found.kind() != ForeignTable.Kind.LINK)
                                .orElseThrow(
                                        () -> new TarnException(
                                                ErrorCode.UNKNOWN_TABLE,
                                                "This metastore has no Hive or Iceberg table '" + target + "'",
                                                "Tarn asks no other metastore; copy that one in with ./tarn import-metastore.")),
                        lake.unusedLocation(name));
    }

    private String location() {
        stated.requireColumns();
        String typed = properties.remove(LOCATION);
        if (typed != null) {
            return permitted(lake.absolute(typed), context);
        }
        // As in Hive, an external table finds the files that a dropped one of its name has left.
        String usual = lake.defaultLocation(name);
        return engine.equals("hive") && clauses.external() && lake.exists(usual)
                ? permitted(usual, context)
                : lake.unusedLocation(name);
    }

    /** Whoever has privileges on the table can then read and replace the files there. */
    static String permitted(String location, StatementContext context) {
        List<LakeCatalog> catalogs = context.foreign().lake().catalogsOf(location);
        if (catalogs.isEmpty()) {
            context.access().global(Privilege.ADMIN);
        }
        for (LakeCatalog catalog : catalogs) {
            context.access().catalog(Privilege.SELECT, catalog.name());
            if (!FileCatalog.of(catalog).readOnly()) {
                context.access().catalog(Privilege.LOAD, catalog.name());
            }
        }
        return location;
    }
}
