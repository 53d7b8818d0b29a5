package dev.tarn.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the calls of one browser tab, without a browser. Arguments alternate between names and values. */
record Tab(int port, String token) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    static Tab logIn(int port, String user, String password) {
        JsonNode reply = new Tab(port, "none").post("login", "user", user, "password", password);
        return new Tab(port, reply.required("token").asText());
    }

    static <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
        try {
            return HTTP.send(request.build(), body);
        } catch (IOException | InterruptedException failure) {
            throw new AssertionError(failure);
        }
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException malformed) {
            throw new UncheckedIOException(malformed);
        }
    }

    static List<List<String>> rows(JsonNode rows) {
        return JSON.convertValue(rows, new TypeReference<>() {});
    }

    static String error(JsonNode reply) {
        return reply.required("error").required("message").asText();
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    JsonNode get(String call, String... arguments) {
        return parse(send(call(call + "?" + form(arguments)), BodyHandlers.ofString())
                .body());
    }

    /** Of a job, it gives the last event. */
    JsonNode post(String call, String... arguments) {
        return events(call, arguments).reduce((earlier, later) -> later).orElseThrow();
    }

    Stream<JsonNode> events(String call, String... arguments) {
        return send(call(call).POST(BodyPublishers.ofString(form(arguments))), BodyHandlers.ofLines())
                .body()
                .map(Tab::parse);
    }

    /** The id of the last statement's result. */
    String run(String sql) {
        List<JsonNode> events = events("run", "sql", sql).toList();
        assertThat(events.get(events.size() - 1).toString()).isEqualTo("{\"done\":{}}");
        return events.stream()
                .filter(event -> event.path("step").has("outcome"))
                .map(event -> event.at("/step/outcome/result/id").asText())
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    JsonNode page(String result, long offset, int count) {
        return get("rows", "result", result, "offset", Long.toString(offset), "count", Integer.toString(count));
    }

    List<List<String>> list(String... arguments) {
        JsonNode reply = get("list", arguments);
        assertThat(reply.has("rows")).as(reply::toString).isTrue();
        return rows(reply.get("rows"));
    }

    byte[] download(String result, String format) {
        JsonNode reply = post("download", "result", result, "format", format);
        assertThat(reply.has("done")).as(reply::toString).isTrue();
        return send(request("/console/download/" + reply.at("/done/ticket").asText()), BodyHandlers.ofByteArray())
                .body();
    }

    JsonNode upload(String name, byte[] content) {
        HttpRequest.Builder request = call("upload?" + form("name", name)).PUT(BodyPublishers.ofByteArray(content));
        return parse(send(request, BodyHandlers.ofString()).body());
    }

    private HttpRequest.Builder call(String name) {
        return request("/console/api/" + name).header("X-Tarn-Console", token);
    }

    private static String form(String... arguments) {
        return IntStream.range(0, arguments.length / 2)
                .mapToObj(i -> arguments[2 * i] + "=" + URLEncoder.encode(arguments[2 * i + 1], UTF_8))
                .collect(Collectors.joining("&"));
    }
}
