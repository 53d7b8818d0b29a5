package dev.tarn.session;

import dev.tarn.session.statements.Handlers.Effect;
import dev.tarn.session.statements.RestNamespaces;
import dev.tarn.session.statements.RestTable;
import dev.tarn.session.statements.StatementContext;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.RegisterTableRequest;
import org.apache.iceberg.rest.requests.RenameTableRequest;
import org.apache.iceberg.rest.requests.UpdateNamespacePropertiesRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.CreateNamespaceResponse;
import org.apache.iceberg.rest.responses.GetNamespaceResponse;
import org.apache.iceberg.rest.responses.ListNamespacesResponse;
import org.apache.iceberg.rest.responses.ListTablesResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.rest.responses.UpdateNamespacePropertiesResponse;

/**
 * The calls of Iceberg's REST catalog, each as one statement of a session's user. They fail with a
 * {@link dev.tarn.types.TarnException}, or with one of Iceberg's exceptions.
 */
public final class IcebergCatalog {
    private final Session session;

    public IcebergCatalog(Session session) {
        this.session = session;
    }

    public ListNamespacesResponse namespaces(Namespace parent) {
        return call("LIST NAMESPACES", Effect.READS, context -> new RestNamespaces(context).list(parent));
    }

    public GetNamespaceResponse namespace(Namespace name) {
        return call("LOAD NAMESPACE " + name, Effect.READS, context -> new RestNamespaces(context).load(name));
    }

    public CreateNamespaceResponse create(CreateNamespaceRequest request) {
        return call("CREATE NAMESPACE", Effect.WRITES, context -> new RestNamespaces(context).create(request));
    }

    public UpdateNamespacePropertiesResponse update(Namespace name, UpdateNamespacePropertiesRequest request) {
        return call(
                "UPDATE NAMESPACE " + name,
                Effect.WRITES,
                context -> new RestNamespaces(context).update(name, request));
    }

    public void drop(Namespace name) {
        run("DROP NAMESPACE " + name, Effect.WRITES, context -> new RestNamespaces(context).drop(name));
    }

    public ListTablesResponse tables(Namespace name) {
        return call("LIST TABLES IN " + name, Effect.READS, context -> new RestNamespaces(context).tables(name));
    }

    public void requireExists(TableIdentifier table) {
        run("FIND " + table, Effect.READS, context -> new RestTable(table, context).requireExists());
    }

    public LoadTableResponse load(TableIdentifier table) {
        return metadata("LOAD", table, Effect.READS, RestTable::load);
    }

    public LoadTableResponse create(Namespace parent, CreateTableRequest request) {
        return metadata(
                "CREATE", TableIdentifier.of(parent, request.name()), Effect.WRITES, table -> table.create(request));
    }

    public LoadTableResponse register(Namespace parent, RegisterTableRequest request) {
        return metadata(
                "REGISTER",
                TableIdentifier.of(parent, request.name()),
                Effect.WRITES,
                table -> table.register(request.metadataLocation()));
    }

    public LoadTableResponse commit(TableIdentifier name, UpdateTableRequest request) {
        return metadata("COMMIT TO", name, Effect.WRITES, table -> table.commit(request));
    }

    public void rename(RenameTableRequest request) {
        run(
                "RENAME " + request.source(),
                Effect.WRITES,
                context -> new RestTable(request.source(), context).renameTo(request.destination()));
    }

    /** @param purge whether its files go too */
    public void drop(TableIdentifier table, boolean purge) {
        run("DROP " + table, Effect.WRITES, context -> new RestTable(table, context).drop(purge));
    }

    private LoadTableResponse metadata(
            String verb, TableIdentifier table, Effect effect, Function<RestTable, TableMetadata> work) {
        return LoadTableResponse.builder()
                .withTableMetadata(
                        call(verb + " " + table, effect, context -> work.apply(new RestTable(table, context))))
                .build();
    }

    private void run(String description, Effect effect, Consumer<StatementContext> work) {
        call(description, effect, context -> {
            work.accept(context);
            return description;
        });
    }

    /** What a call needs depends on its request, so each checks the privileges itself. */
    private <T> T call(String description, Effect effect, Function<StatementContext, T> work) {
        return session.compute("ICEBERG " + description, effect, access -> {}, work);
    }
}
