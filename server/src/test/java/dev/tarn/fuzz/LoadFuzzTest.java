package dev.tarn.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tarn.session.Loads;
import dev.tarn.session.Session;
import dev.tarn.session.statements.LoadOption;
import dev.tarn.session.statements.LoadReport;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Mutations of Stream Load's headers. Some loads get their body, and some go through the port as damaged requests. */
class LoadFuzzTest extends Fuzzer {
    private static final String CSV = "1,a,2024-01-01,5\n2,\"b,\"\"\",2024-02-01,\\N\n";
    private static final String JSON =
            "{\"k\":1,\"s\":\"a\",\"d\":\"2024-01-01\",\"v\":5,\"in\":[{\"k\":2,\"d\":\"2024-01-02\"}]}\n";

    /** A body, and headers that suit it. */
    private record Seed(String body, Map<String, String> headers) {
        static Seed of(String body, String... headers) {
            Map<String, String> all = new TreeMap<>(Map.of("column_separator", ",", "enclose", "\""));
            Stream.of(headers).map(header -> header.split(": ", 2)).forEach(header -> all.put(header[0], header[1]));
            return new Seed(body, all);
        }
    }

    private static final List<Seed> SEEDS = List.of(
            Seed.of(CSV, "escape: \\", "line_delimiter: \\x0a", "skip_lines: 1", "trim_double_quotes: true"),
            Seed.of(CSV, "columns: k, s, d, x, v = x * 2 + length(s)", "where: k > 1 AND s LIKE 'b%'"),
            Seed.of(CSV, "merge_type: MERGE", "delete: k = 2", "timezone: +08:00", "timeout: 600"),
            Seed.of(CSV, "partitions: p1, `p2`", "max_filter_ratio: 0.5", "strict_mode: false"),
            Seed.of(CSV, "partial_columns: true", "columns: k, s, d, x", "partial_update_new_key_behavior: APPEND"),
            Seed.of(
                    "k,s,d,v\n" + CSV,
                    "format: csv_with_names",
                    "empty_field_as_null: true",
                    "group_commit: sync_mode"),
            Seed.of(CSV, "label: load_1", "two_phase_commit: false", "comment: a", "compress_type: plain"),
            Seed.of(JSON, "format: json", "jsonpaths: [\"$.k\", \"$.s\", \"$.in[0].d\", \"$.\\\"v\\\"\"]"),
            Seed.of(JSON, "format: json", "json_root: $.in", "strip_outer_array: true", "read_json_by_line: true"),
            Seed.of(JSON, "format: json", "unique_key_update_mode: UPDATE_FLEXIBLE_COLUMNS"),
            Seed.of(JSON, "format: json", "hidden_columns: __DORIS_DELETE_SIGN__", "time_zone: Asia/Shanghai"));

    private static final List<String> NAMES =
            Stream.of(LoadOption.values()).map(LoadOption::toString).toList();

    @Override
    protected int allInputs() {
        return 80_000;
    }

    @Override
    protected List<String> stages() {
        return List.of("accepted", "given a body", "loaded", "through the port");
    }

    @Override
    protected void fuzz(int inputs) {
        server.sql("""
                CREATE TABLE t (k INT, s VARCHAR(9), d DATE, v INT) UNIQUE KEY (k, s, d)
                PARTITION BY RANGE (d) (PARTITION p1 VALUES LESS THAN ('2024-02-01'), PARTITION p2 VALUES LESS THAN MAXVALUE)
                PROPERTIES ('enable_unique_key_skip_bitmap_column' = 'true')""");
        try (Session session = session()) {
            while (campaign.inputs() < inputs) {
                Seed seed = noise.pick(SEEDS);
                Map<String, String> headers = mutate(seed.headers());
                byte[] body = noise.oneIn(4)
                        ? noise.mutate(seed.body().getBytes(UTF_8))
                        : seed.body().getBytes(UTF_8);
                if (noise.oneIn(100)) {
                    send(headers, body);
                } else if (headers.values().stream().allMatch(Fuzzer::staysInside)) {
                    load(headers, noise.oneIn(25) ? Optional.of(body) : Optional.empty(), session);
                }
            }
        }
    }

    private Map<String, String> mutate(Map<String, String> seed) {
        Map<String, String> headers = new TreeMap<>(seed);
        do {
            Map.Entry<String, String> other =
                    noise.pick(List.copyOf(noise.pick(SEEDS).headers().entrySet()));
            String name = noise.pick(List.copyOf(headers.keySet()));
            switch (noise.below(8)) {
                case 0 -> headers.put(other.getKey(), other.getValue());
                case 1 -> headers.put(noise.pick(NAMES), other.getValue());
                case 2 -> headers.put(noise.mutate(name, other.getKey()), other.getValue());
                default -> headers.put(name, noise.mutate(headers.get(name), other.getValue()));
            }
        } while (noise.oneIn(3));
        return headers;
    }

    /** A load asks for its body once it has accepted its headers. Most get none, which saves a commit. */
    private void load(Map<String, String> headers, Optional<byte[]> body, Session session) {
        campaign.attempt(headers + " " + body.map(bytes -> new String(bytes, UTF_8)), () -> {
            LoadReport report = new Loads(session).load("default", "t", headers, check -> {
                campaign.reached("accepted");
                InputStream bytes = new ByteArrayInputStream(body.orElseThrow(EOFException::new));
                campaign.reached("given a body");
                return bytes;
            });
            if (report.failure().isPresent()) {
                throw report.failure().get();
            }
            campaign.reached("loaded");
        });
    }

    private void send(Map<String, String> headers, byte[] body) {
        StringBuilder head = new StringBuilder("PUT /api/default/t/_stream_load HTTP/1.1\r\nHost: localhost\r\n")
                .append("Authorization: Basic " + Base64.getEncoder().encodeToString((USER + ":").getBytes(UTF_8)))
                .append("\r\nContent-Length: " + body.length + "\r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        byte[] whole = Bytes.concat((head + "\r\n").getBytes(UTF_8), body);
        byte[] request = noise.oneIn(2) ? noise.mutate(whole) : whole;
        String text = new String(request, UTF_8);
        if (staysInside(text.replace("jsonpaths", ""))) {
            campaign.attempt(text, () -> {
                assertThat(exchange(request)).doesNotStartWith("HTTP/1.1 500").doesNotContain("fault in Tarn");
                campaign.reached("through the port");
            });
        }
    }

    private String exchange(byte[] request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.httpPort())) {
            socket.getOutputStream().write(request);
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
