package dev.tarn.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.cli.TestServer;
import dev.tarn.mysql.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The real curl, as one user of one server. */
record Curl(String origin, String user) {
    /** The HTTP status, and the body. */
    record Reply(int status, String body) {
        /** The text of the first field with this name, at any depth, that holds no object or array. */
        String get(String name) throws IOException {
            try (JsonParser json = Exchange.JSON.createParser(body)) {
                for (JsonToken token = json.nextValue(); token != null; token = json.nextValue()) {
                    if (token.isScalarValue() && name.equals(json.currentName())) {
                        return json.getText();
                    }
                }
            }
            throw new AssertionError("No " + name + " in " + body);
        }
    }

    Curl(TestServer server) {
        this(server, "root:");
    }

    Curl(TestServer server, String user) {
        this("http://127.0.0.1:" + server.httpPort(), user);
    }

    Reply call(String path, String... arguments) throws Exception {
        List<String> command =
                new ArrayList<>(List.of("curl", "-q", "-sS", "--noproxy", "*", "-w", "%{http_code}", "-u", user));
        command.addAll(List.of(arguments));
        command.add(origin + path);
        String output = Program.run(command).success();
        int split = output.length() - 3;
        return new Reply(Integer.parseInt(output.substring(split)), output.substring(0, split));
    }

    /** A body that starts with @ names a file. */
    Reply put(String path, String body, String... headers) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("-XPUT", "--data-binary", body));
        Stream.of(headers).forEach(header -> arguments.addAll(List.of("-H", header)));
        return call(path, arguments.toArray(String[]::new));
    }

    Reply load(String table, String body, String... headers) throws Exception {
        return put("/api/default/" + table + "/_stream_load", body, headers);
    }

    Reply decide(String load, String operation) throws Exception {
        return put("/api/default/_stream_load_2pc", "", load, "txn_operation: " + operation);
    }

    String state(String label) throws Exception {
        return call("/api/default/get_load_state?label=" + label).get("data");
    }
}
