package dev.tarn.http;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.ImmutableMap;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Runs the one statement of {@code {"stmt": …}}. Rows stream, so the reply's {@code code} comes after them. */
record QueryCall(String statement, long limit) {
    private static final int MOST_BYTES = 16 << 20;

    static void answer(Exchange exchange, Session session) throws IOException {
        QueryCall call = parse(exchange.body().readNBytes(MOST_BYTES + 1));
        String catalog = exchange.names().get(0);
        session.use((catalog.equals("default_cluster") ? "internal" : catalog) + "."
                + exchange.names().get(1));
        long start = System.nanoTime();
        Result result = session.execute(call.statement());
        if (!result.hasRows()) {
            exchange.success(ImmutableMap.of("type", "exec_status", "status", Map.of(), "time", millisSince(start)));
            return;
        }
        exchange.stream(HttpStatus.OK_200, json -> {
            json.writeStartObject();
            json.writeObjectFieldStart("data");
            json.writeStringField("type", "result_set");
            json.writeFieldName("meta");
            Exchange.write(
                    result.fields().stream()
                            .map(field -> ImmutableMap.of(
                                    "name",
                                    field.name(),
                                    "type",
                                    field.type().kind().name()))
                            .toList(),
                    json);
            Optional<String> failure = call.writeRows(result, json);
            json.writeNumberField("time", millisSince(start));
            json.writeEndObject();
            json.writeStringField("msg", failure.orElse("success"));
            json.writeNumberField("code", failure.isPresent() ? 1 : 0);
            json.writeNumberField("count", 0);
            json.writeEndObject();
        });
    }

    /** Gives the message of a failure that ended them. */
    private Optional<String> writeRows(Result result, JsonGenerator json) throws IOException {
        Optional<String> failure = Optional.empty();
        json.writeArrayFieldStart("data");
        try {
            for (long sent = 0; sent < limit && result.next(); sent++) {
                json.writeStartArray();
                for (int i = 0; i < result.fields().size(); i++) {
                    writeValue(result.text(i), result.fields().get(i).type(), json);
                }
                json.writeEndArray();
            }
        } catch (TarnException midway) {
            failure = Optional.of(String.valueOf(midway.getMessage()));
        }
        json.writeEndArray();
        return failure;
    }

    private static void writeValue(@Nullable String text, DataType type, JsonGenerator json) throws IOException {
        // Infinity and NaN end in a letter, and are no JSON numbers.
        if (text != null
                && (type.isNumeric() || type.is(DataType.Kind.BOOLEAN))
                && Character.isDigit(text.charAt(text.length() - 1))) {
            json.writeNumber(text);
        } else {
            json.writeString(text);
        }
    }

    private static QueryCall parse(byte[] body) throws IOException {
        if (body.length > MOST_BYTES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The request is larger than " + (MOST_BYTES >> 20) + " MB",
                    "Use Stream Load for data.");
        }
        String statement = null;
        long limit = Long.MAX_VALUE;
        try (JsonParser json = Exchange.JSON.createParser(body)) {
            boolean object = json.nextToken() == JsonToken.START_OBJECT;
            while (object && json.nextValue() != JsonToken.END_OBJECT) {
                if (json.currentName().equals("stmt")) {
                    statement = json.getValueAsString();
                } else if (json.currentName().equals("limit")) {
                    limit = json.getLongValue();
                } else if (json.currentName().equals("is_sync") && !json.getBooleanValue()) {
                    throw TarnException.unsupported("is_sync false", null, "Wait for the reply.");
                }
                json.skipChildren();
            }
        } catch (JsonProcessingException malformed) {
            // The parser's message would quote the statement, which may hold a password.
            statement = null;
        }
        if (statement == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The body is not a JSON object with a statement",
                    "Send {\"stmt\": \"SELECT 1\"}.");
        }
        return new QueryCall(statement, limit);
    }

    private static long millisSince(long start) {
        return Duration.ofNanos(System.nanoTime() - start).toMillis();
    }
}
