package dev.tarn.http;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.google.common.base.Throwables;
import dev.tarn.session.IcebergCatalog;
import dev.tarn.session.Session;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.RESTRequest;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.RegisterTableRequest;
import org.apache.iceberg.rest.requests.RenameTableRequest;
import org.apache.iceberg.rest.requests.UpdateNamespacePropertiesRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Iceberg's REST catalog protocol. The first request loads Iceberg's classes. */
final class IcebergRest {
    private static final int MOST_BODY_BYTES = 16 << 20;
    private static final Endpoint CONFIG = Endpoint.create("GET", "/v1/config");

    private interface Answer {
        /** Null for a reply without content. */
        @Nullable
        RESTResponse to(Call call) throws IOException;
    }

    private interface Action {
        void on(Call call) throws IOException;
    }

    private final ObjectMapper json = new ObjectMapper()
            .setVisibility(PropertyAccessor.FIELD, Visibility.ANY)
            .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    private final Map<Endpoint, Answer> answers = new LinkedHashMap<>();
    private final Logins logins;
    private final Set<Session> running;

    /** @param running holds each request's session for as long as it lasts */
    IcebergRest(Logins logins, Set<Session> running) {
        this.logins = logins;
        this.running = running;
        RESTSerializers.registerAll(json);
        addNamespaceCalls();
        addTableCalls();
        ConfigResponse config = ConfigResponse.builder()
                .withEndpoints(List.copyOf(answers.keySet()))
                .build();
        answers.put(CONFIG, call -> config);
    }

    private void addNamespaceCalls() {
        answers.put(
                Endpoint.V1_LIST_NAMESPACES,
                call -> call.catalog.namespaces(
                        namespaceOf(call.exchange.parameter("parent").orElse(""))));
        answers.put(Endpoint.V1_LOAD_NAMESPACE, call -> call.catalog.namespace(call.namespace()));
        answers.put(Endpoint.V1_CREATE_NAMESPACE, call -> call.catalog.create(call.body(CreateNamespaceRequest.class)));
        answers.put(
                Endpoint.V1_UPDATE_NAMESPACE,
                call -> call.catalog.update(call.namespace(), call.body(UpdateNamespacePropertiesRequest.class)));
        act(Endpoint.V1_NAMESPACE_EXISTS, call -> call.catalog.namespace(call.namespace()));
        act(Endpoint.V1_DELETE_NAMESPACE, call -> call.catalog.drop(call.namespace()));
    }

    private void addTableCalls() {
        answers.put(Endpoint.V1_LIST_TABLES, call -> call.catalog.tables(call.namespace()));
        answers.put(Endpoint.V1_LOAD_TABLE, call -> call.catalog.load(call.table()));
        answers.put(
                Endpoint.V1_CREATE_TABLE,
                call -> call.catalog.create(call.namespace(), call.body(CreateTableRequest.class)));
        answers.put(
                Endpoint.V1_REGISTER_TABLE,
                call -> call.catalog.register(call.namespace(), call.body(RegisterTableRequest.class)));
        answers.put(
                Endpoint.V1_UPDATE_TABLE,
                call -> call.catalog.commit(call.table(), call.body(UpdateTableRequest.class)));
        act(Endpoint.V1_TABLE_EXISTS, call -> call.catalog.requireExists(call.table()));
        act(Endpoint.V1_RENAME_TABLE, call -> call.catalog.rename(call.body(RenameTableRequest.class)));
        act(
                Endpoint.V1_DELETE_TABLE,
                call -> call.catalog.drop(
                        call.table(),
                        Boolean.parseBoolean(
                                call.exchange.parameter("purgeRequested").orElse(""))));
    }

    private void act(Endpoint endpoint, Action action) {
        answers.put(endpoint, call -> {
            action.on(call);
            return null;
        });
    }

    /** @param parts of the path, after the catalog's own */
    void answer(Exchange exchange, List<String> parts) throws IOException {
        String method = exchange.request().getMethod();
        if (method.equals("POST") && parts.equals(List.of("v1", "oauth", "tokens"))) {
            new TokenCall(logins).answer(exchange);
            return;
        }
        RESTResponse response;
        try (Session session = logins.basicOrBearer(exchange)) {
            running.add(session);
            try {
                response = route(exchange, method, parts, session);
            } finally {
                running.remove(session);
            }
        } catch (RuntimeException failure) {
            response = IcebergErrors.of(failure);
        }
        reply(exchange, response);
    }

    private @Nullable RESTResponse route(Exchange exchange, String method, List<String> parts, Session session)
            throws IOException {
        for (Map.Entry<Endpoint, Answer> entry : answers.entrySet()) {
            String path = entry.getKey().path().replace("/{prefix}", "").substring(1);
            Optional<List<String>> names = PathPattern.namesIn(path, parts);
            if (names.isPresent() && entry.getKey().httpMethod().equals(method)) {
                return entry.getValue().to(new Call(exchange, names.get(), new IcebergCatalog(session)));
            }
        }
        return IcebergErrors.unknownEndpoint();
    }

    private void reply(Exchange exchange, @Nullable RESTResponse response) throws IOException {
        if (response == null) {
            exchange.status(HttpStatus.NO_CONTENT_204);
            return;
        }
        int status = response instanceof ErrorResponse error ? error.code() : HttpStatus.OK_200;
        if (status == HttpStatus.UNAUTHORIZED_401) {
            Logins.challenge(exchange);
        }
        exchange.json(status, json.writeValueAsBytes(response));
    }

    private static Namespace namespaceOf(String levels) {
        return levels.isEmpty() ? Namespace.empty() : Namespace.of(levels.split("\u001f", -1));
    }

    private final class Call {
        private final Exchange exchange;
        private final List<String> names;
        private final IcebergCatalog catalog;

        Call(Exchange exchange, List<String> names, IcebergCatalog catalog) {
            this.exchange = exchange;
            this.names = names;
            this.catalog = catalog;
        }

        Namespace namespace() {
            return namespaceOf(names.get(0));
        }

        TableIdentifier table() {
            return TableIdentifier.of(namespace(), names.get(1));
        }

        <T extends RESTRequest> T body(Class<T> type) throws IOException {
            byte[] text = exchange.body().readNBytes(MOST_BODY_BYTES + 1);
            if (text.length > MOST_BODY_BYTES) {
                throw new BadRequestException("A request may have at most %d MB", MOST_BODY_BYTES >> 20);
            }
            try {
                T request = Objects.requireNonNull(json.readValue(text, type), "it is null");
                request.validate();
                return request;
            } catch (JsonProcessingException | RuntimeException malformed) {
                throw new BadRequestException(
                        malformed,
                        "The body is not a valid %s: %s",
                        type.getSimpleName(),
                        Throwables.getRootCause(malformed).getMessage());
            }
        }
    }
}
