package dev.tarn.http;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.URIUtil;
import org.slf4j.LoggerFactory;

/** Finds each request's endpoint, and logs its user in. */
final class Router extends Handler.Abstract {

    private interface Endpoint {
        void answer(Exchange exchange) throws IOException;
    }

    private interface UserEndpoint {
        void answer(Exchange exchange, Session session) throws IOException;
    }

    private record Route(String method, String path, Endpoint endpoint) {}

    private final Logins logins;
    private final Supplier<IcebergRest> iceberg;
    private final Guard guard;
    private final Pages pages;
    private final List<Route> routes;
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();

    Router(Warehouse warehouse, Guard guard, Metrics metrics, Pages pages) {
        this.pages = pages;
        this.logins = new Logins(warehouse);
        this.iceberg = Suppliers.memoize(() -> new IcebergRest(logins, sessions));
        this.guard = guard;
        this.routes = List.of(
                new Route("GET", "/api/health", ConnectorCalls::health),
                new Route("GET", "/api/bootstrap", ConnectorCalls::bootstrap),
                new Route("GET", "/metrics", exchange -> exchange.text(metrics.text())),
                user("PUT", "/api/*/*/_stream_load", new StreamLoad(metrics)::load),
                user("PUT", "/api/*/_stream_load_2pc", StreamLoad::decide),
                user("PUT", "/api/*/*/_stream_load_2pc", StreamLoad::decide),
                user("GET", "/api/*/get_load_state", StreamLoad::state),
                user("GET", "/api/_load_error_log", StreamLoad::errorLog),
                user("GET", "/api/*/*/_schema", ConnectorCalls::schema),
                user("GET", "/api/*/*/*/_schema", ConnectorCalls::schemaInCatalog),
                user("GET", "/api/backends", (exchange, session) -> ConnectorCalls.backends(exchange)),
                user("GET", "/rest/v2/manager/node/frontends", ConnectorCalls::frontends),
                user("GET", "/api/enable_light_schema_change/*/*", ConnectorCalls::lightSchemaChange),
                user("POST", "/api/*/*/_query_plan", (exchange, session) -> ConnectorCalls.queryPlan(exchange)),
                user("POST", "/api/query/*/*", QueryCall::answer));
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) {
        // A statement has its own time limit, and may be silent for longer than a connection may.
        request.addIdleTimeoutListener(timeout -> false);
        Body body = new Body(request);
        try {
            answer(new Exchange(request, response, body, List.of()));
        } catch (IOException gone) {
            body.release();
            done.failed(new EofException(gone));
            return true;
        }
        body.release();
        done.succeeded();
        return true;
    }

    void cancelAll() {
        sessions.forEach(Session::cancel);
        pages.cancelAll();
    }

    private void answer(Exchange exchange) throws IOException {
        try {
            Optional<String> objection = guard.objection(exchange.request());
            if (objection.isPresent()) {
                refuse(exchange, HttpStatus.FORBIDDEN_403, objection.get());
            } else {
                route(exchange);
            }
        } catch (TarnException failure) {
            int code = failure.code() == ErrorCode.ACCESS_DENIED ? HttpStatus.UNAUTHORIZED_401 : 1;
            exchange.failure(HttpStatus.OK_200, code, String.valueOf(failure.getMessage()));
        } catch (OutOfMemoryError full) {
            exchange.failure(
                    HttpStatus.OK_200,
                    1,
                    String.valueOf(TarnException.outOfHeap().getMessage()));
        } catch (RuntimeException fault) {
            if (fault instanceof HttpException malformed) {
                refuse(exchange, malformed.getCode(), "The request is malformed.");
                return;
            }
            LoggerFactory.getLogger(Router.class).error("An HTTP request failed", fault);
            if (exchange.response().isCommitted()) {
                throw new IOException(fault);
            }
            refuse(exchange, HttpStatus.INTERNAL_SERVER_ERROR_500, "This is a fault in Tarn; its log has the cause.");
        }
    }

    private void route(Exchange exchange) throws IOException {
        Request request = exchange.request();
        List<String> parts = Splitter.on('/')
                .splitToStream(Request.getPathInContext(request))
                .map(URIUtil::decodePath)
                .toList();
        if (parts.size() > 1 && parts.get(1).equals("iceberg")) {
            iceberg.get().answer(exchange, parts.subList(2, parts.size()));
            return;
        }
        if (parts.equals(List.of("", "")) || (parts.size() > 1 && parts.get(1).equals(Pages.ROOT))) {
            pages.answer(exchange, parts.subList(2, parts.size()));
            return;
        }
        String allowed = null;
        for (Route route : routes) {
            Optional<List<String>> names = PathPattern.namesIn(route.path(), parts);
            if (names.isPresent() && route.method().equals(request.getMethod())) {
                route.endpoint().answer(new Exchange(request, exchange.response(), exchange.body(), names.get()));
                return;
            }
            allowed = names.isPresent() ? route.method() : allowed;
        }
        if (allowed == null) {
            refuse(exchange, HttpStatus.NOT_FOUND_404, "There is no such endpoint.");
        } else {
            exchange.response().getHeaders().put(HttpHeader.ALLOW, allowed);
            refuse(exchange, HttpStatus.METHOD_NOT_ALLOWED_405, "This endpoint takes only " + allowed + ".");
        }
    }

    private Route user(String method, String path, UserEndpoint endpoint) {
        return new Route(method, path, exchange -> {
            Session session;
            try {
                session = logins.basic(exchange);
            } catch (TarnException denied) {
                if (denied.code() != ErrorCode.LOGIN_DENIED) {
                    throw denied;
                }
                Logins.challenge(exchange);
                refuse(exchange, HttpStatus.UNAUTHORIZED_401, String.valueOf(denied.getMessage()));
                return;
            }
            sessions.add(session);
            try (session) {
                endpoint.answer(exchange, session);
            } finally {
                sessions.remove(session);
            }
        });
    }

    /** Loaders read the first two fields, and other callers the rest. */
    private static void refuse(Exchange exchange, int status, String message) throws IOException {
        if (exchange.request().getHeaders().contains(HttpHeader.EXPECT)) {
            // It waits for leave to send its body, and does not get it.
            exchange.body().release();
        }
        exchange.json(status, ImmutableMap.of("Status", "Fail", "Message", message, "msg", message, "code", status));
    }
}
