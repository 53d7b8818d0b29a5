package dev.tarn.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** One request and its reply. {@code names} are the parts of the path that its route leaves open. */
public record Exchange(Request request, Response response, Body body, List<String> names) {
    static final JsonFactory JSON = new JsonFactory();

    public interface JsonWriter {
        void write(JsonGenerator json) throws IOException;
    }

    /** Clients write UTF-8, which HTTP hands over byte by byte. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name))
                .map(value -> new String(value.getBytes(ISO_8859_1), UTF_8));
    }

    public Optional<String> parameter(String name) {
        return Optional.ofNullable(Request.extractQueryParameters(request).getValue(name));
    }

    /** The server as this client reaches it, such as {@code http://localhost:8030}. */
    String origin() {
        return request.getHttpURI().getScheme() + "://" + host() + ":" + port();
    }

    String host() {
        return Request.getServerName(request);
    }

    int port() {
        return Request.getServerPort(request);
    }

    void text(String text) throws IOException {
        try (OutputStream out = open(HttpStatus.OK_200, "text/plain; charset=utf-8")) {
            out.write(text.getBytes(UTF_8));
        }
    }

    /** Replies with an object of maps, lists, strings, numbers and flags. */
    void json(int status, Map<String, ?> fields) throws IOException {
        stream(status, json -> write(fields, json.useDefaultPrettyPrinter()));
    }

    public void stream(int status, JsonWriter content) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(open(status, "application/json"))) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
            content.write(json);
            json.writeRaw('\n');
        }
    }

    /** A reply without a body. */
    public void status(int status) {
        body.drain();
        response.setStatus(status);
    }

    /** Replies with JSON that is written already. */
    void json(int status, byte[] text) throws IOException {
        try (OutputStream out = open(status, "application/json")) {
            out.write(text);
        }
    }

    void success(Object data) throws IOException {
        json(HttpStatus.OK_200, envelope("success", 0, data));
    }

    /** As in Doris, clients read {@code code}, and find the message in {@code data}. */
    void failure(int status, int code, String message) throws IOException {
        json(status, envelope(message, code, message));
    }

    private static Map<String, Object> envelope(String message, int code, Object data) {
        return ImmutableMap.of("msg", message, "code", code, "data", data, "count", 0);
    }

    /** The client's IP address. */
    public String address() {
        return ((InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress())
                .getAddress()
                .getHostAddress();
    }

    /** Whether the client calls the server localhost, or by such an address. */
    public boolean namesLoopback() {
        return Guard.isLoopback(host());
    }

    public OutputStream open(int status, String type) {
        body.drain();
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, type).put("X-Content-Type-Options", "nosniff");
        return Response.asBufferedOutputStream(request, response);
    }

    public static void write(Object value, JsonGenerator json) throws IOException {
        if (value instanceof Map<?, ?> object) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : object.entrySet()) {
                json.writeFieldName(member.getKey().toString());
                write(member.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof List<?> array) {
            json.writeStartArray();
            for (Object element : array) {
                write(element, json);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value);
        }
    }
}
