package dev.tarn.http;

import com.google.common.collect.ImmutableMap;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.Loads;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.jetty.http.HttpStatus;

/** What connectors and probes ask before they load. This server is the only frontend, and the only backend to load to. */
final class ConnectorCalls {
    private ConnectorCalls() {}

    static void health(Exchange exchange) throws IOException {
        exchange.success(ImmutableMap.of("online_backend_num", 1, "total_backend_num", 1));
    }

    static void bootstrap(Exchange exchange) throws IOException {
        exchange.success(Map.of());
    }

    /** Clients load to this address, so it is the one by which they came. */
    static void backends(Exchange exchange) throws IOException {
        exchange.success(Map.of(
                "backends",
                List.of(ImmutableMap.of("ip", exchange.host(), "http_port", exchange.port(), "is_alive", true))));
    }

    static void frontends(Exchange exchange, Session session) throws IOException {
        Result result = session.execute("SHOW FRONTENDS");
        List<String> names = result.fields().stream().map(Field::name).toList();
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            rows.add(IntStream.range(0, names.size())
                    .mapToObj(i -> names.get(i).equals("Host") ? exchange.host() : String.valueOf(result.text(i)))
                    .toList());
        }
        exchange.success(ImmutableMap.of("columnNames", names, "rows", rows));
    }

    static void schema(Exchange exchange, Session session) throws IOException {
        TableDefinition table = definition(exchange, session);
        exchange.success(ImmutableMap.of(
                "status",
                HttpStatus.OK_200,
                "keysType",
                switch (table.keyModel()) {
                    case DUPLICATE -> "DUP_KEYS";
                    case UNIQUE -> "UNIQUE_KEYS";
                    case AGGREGATE -> "AGG_KEYS";
                },
                "properties",
                table.columns().stream().map(column -> describe(column, table)).toList()));
    }

    static void schemaInCatalog(Exchange exchange, Session session) throws IOException {
        if (!Names.same(exchange.names().get(0), "internal")) {
            throw TarnException.unsupported("_schema outside the catalog internal", null, "Use DESC.");
        }
        schema(exchange, session);
    }

    /** Connectors ask whether ALTER TABLE will have finished when it returns, which here it always has. */
    static void lightSchemaChange(Exchange exchange, Session session) throws IOException {
        definition(exchange, session);
        exchange.success("");
    }

    static void queryPlan(Exchange exchange) throws IOException {
        exchange.failure(
                HttpStatus.OK_200, 1, "Reading through _query_plan is not supported. Read over the MySQL port.");
    }

    private static TableDefinition definition(Exchange exchange, Session session) {
        List<String> names = exchange.names();
        return new Loads(session).definition(names.get(names.size() - 2), names.get(names.size() - 1));
    }

    private static Map<String, String> describe(Column column, TableDefinition table) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("name", column.name());
        facts.put("type", typeName(column.type()));
        facts.put("comment", column.comment());
        facts.put(
                "aggregation_type",
                column.aggregation() == Aggregation.NONE
                        ? ""
                        : column.aggregation().name());
        facts.put("is_nullable", column.nullable() ? "Yes" : "No");
        facts.put("is_key", table.keyColumns().contains(column) ? "Yes" : "No");
        if (column.type().is(DataType.Kind.DECIMAL)) {
            facts.put("precision", Integer.toString(column.type().precision()));
            facts.put("scale", Integer.toString(column.type().scale()));
        }
        return facts;
    }

    /** Doris's inner names, by which connectors choose their own types. */
    private static String typeName(DataType type) {
        return switch (type.kind()) {
            case DATE, DATETIME -> type.kind() + "V2";
            case DECIMAL -> type.precision() > 18 ? "DECIMAL128" : type.precision() > 9 ? "DECIMAL64" : "DECIMAL32";
            default -> type.kind().name();
        };
    }
}
