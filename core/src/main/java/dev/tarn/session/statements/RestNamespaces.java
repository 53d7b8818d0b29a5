package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.HiveDatabase;
import dev.tarn.catalog.hive.HiveDatabases;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NamespaceNotEmptyException;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.UpdateNamespacePropertiesRequest;
import org.apache.iceberg.rest.responses.CreateNamespaceResponse;
import org.apache.iceberg.rest.responses.GetNamespaceResponse;
import org.apache.iceberg.rest.responses.ListNamespacesResponse;
import org.apache.iceberg.rest.responses.ListTablesResponse;
import org.apache.iceberg.rest.responses.UpdateNamespacePropertiesResponse;

/** Databases as the namespaces of the Iceberg REST catalog. Their properties are those of Iceberg's Hive catalog. */
public final class RestNamespaces {
    private static final String COMMENT = "comment";
    private static final String LOCATION = "location";
    private static final String ICEBERG_TABLES = "hive_filter_field_params__table_type = \"ICEBERG\"";

    private final StatementContext context;
    private final HiveDatabases databases;

    public RestNamespaces(StatementContext context) {
        this.context = context;
        this.databases = context.catalog().hive().databases();
    }

    public ListNamespacesResponse list(Namespace parent) {
        ListNamespacesResponse.Builder response = ListNamespacesResponse.builder();
        if (parent.isEmpty()) {
            context.names().databases().forEach(database -> response.add(Namespace.of(database.name())));
        } else {
            visible(parent);
        }
        return response.build();
    }

    public GetNamespaceResponse load(Namespace name) {
        return GetNamespaceResponse.builder()
                .withNamespace(name)
                .setProperties(propertiesOf(stored(name)))
                .build();
    }

    /** Tarn's own tables and the Iceberg ones. */
    public ListTablesResponse tables(Namespace name) {
        Database database = visible(name);
        Set<String> iceberg =
                context.catalog().hive().tables().list(DatabaseName.of(database.name()), ICEBERG_TABLES).stream()
                        .map(entry -> entry.name().name())
                        .collect(Collectors.toSet());
        return ListTablesResponse.builder()
                .addAll(context.names().entries(database).stream()
                        .filter(entry -> iceberg.contains(Names.fold(entry.name())))
                        .map(entry -> TableIdentifier.of(name, entry.name()))
                        .toList())
                .build();
    }

    public CreateNamespaceResponse create(CreateNamespaceRequest request) {
        if (request.namespace().length() != 1) {
            throw TarnException.unsupported(
                    "The namespace '" + request.namespace() + "'",
                    null,
                    "A namespace is a database, and has one level.");
        }
        Name name = nameOf(request.namespace());
        context.access().database(Privilege.CREATE, name);
        HiveDatabase empty = new HiveDatabase(
                DatabaseName.of(name.last()),
                null,
                null,
                null,
                context.foreign().owner(),
                Map.of(),
                0);
        databases.create(with(empty, request.properties()));
        return CreateNamespaceResponse.builder()
                .withNamespace(request.namespace())
                .setProperties(propertiesOf(databases.get(empty.name())))
                .build();
    }

    public UpdateNamespacePropertiesResponse update(Namespace name, UpdateNamespacePropertiesRequest request) {
        context.access().database(Privilege.ALTER, nameOf(name));
        if (request.removals().contains(LOCATION) || request.removals().contains(COMMENT)) {
            throw TarnException.unsupported("Removing a namespace's location or comment", null, "Set another.");
        }
        HiveDatabase database = stored(name);
        Map<String, String> properties = propertiesOf(database);
        UpdateNamespacePropertiesResponse.Builder response = UpdateNamespacePropertiesResponse.builder()
                .addUpdated(request.updates().keySet());
        for (String key : request.removals()) {
            if (properties.remove(key) == null) {
                response.addMissing(key);
            } else {
                response.addRemoved(key);
            }
        }
        properties.putAll(request.updates());
        databases.alter(database.name(), with(database, properties));
        return response.build();
    }

    public void drop(Namespace name) {
        context.access().database(Privilege.DROP, nameOf(name));
        Database database = visible(name);
        if (!database.entries().isEmpty()) {
            throw new NamespaceNotEmptyException("Namespace %s is not empty. Drop its tables first.", name);
        }
        databases.drop(DatabaseName.of(database.name()), true, false);
    }

    /** A namespace of several levels is one that does not exist. Clients count on that to find metadata tables. */
    static Name nameOf(Namespace namespace, String... table) {
        if (namespace.length() != 1) {
            throw new TarnException(
                    table.length == 0 ? ErrorCode.UNKNOWN_DATABASE : ErrorCode.UNKNOWN_TABLE,
                    "The namespace '" + namespace + "' does not exist",
                    "A namespace is a database, and has one level.");
        }
        Stream<String> parent = Stream.of(dev.tarn.query.bind.Namespace.INTERNAL, namespace.level(0));
        return new Name(
                new Position(1, 1), Stream.concat(parent, Stream.of(table)).toList());
    }

    private Database visible(Namespace name) {
        return context.names().database(nameOf(name));
    }

    private HiveDatabase stored(Namespace name) {
        return databases.get(DatabaseName.of(visible(name).name()));
    }

    private HiveDatabase with(HiveDatabase database, Map<String, String> properties) {
        Map<String, String> parameters = new HashMap<>(properties);
        String comment = parameters.remove(COMMENT);
        String location = parameters.remove(LOCATION);
        if (location != null && !location.equals(database.location())) {
            ExternalTableStatement.permitted(location, context);
        }
        return new HiveDatabase(
                database.name(),
                comment,
                location,
                database.managedLocation(),
                database.owner(),
                parameters,
                database.createTime());
    }

    private static Map<String, String> propertiesOf(HiveDatabase database) {
        Map<String, String> properties = new HashMap<>(database.parameters());
        Optional.ofNullable(database.description()).ifPresent(text -> properties.put(COMMENT, text));
        Optional.ofNullable(database.location()).ifPresent(text -> properties.put(LOCATION, text));
        return properties;
    }
}
