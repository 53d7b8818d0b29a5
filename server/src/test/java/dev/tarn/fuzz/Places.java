package dev.tarn.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.net.PercentEscaper;
import dev.tarn.cli.TestServer;
import dev.tarn.session.Session;
import dev.tarn.syntax.ScriptSplitter;
import dev.tarn.types.Names;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** Every place that takes a user's text, with the way to read it back. */
final class Places implements AutoCloseable {
    interface Trip {
        /** Gives the text as each reader finds it. */
        List<Object> take(String text) throws Exception;
    }

    /** @param forbidden matches what the place may refuse, but must never change */
    record Place(String name, String forbidden, Trip trip) {}

    private static final String NOTHING = "(?!)";
    private static final String NUL = "\0";
    private static final String IN_NAME = "\0|[\\p{javaWhitespace}\0]+\\z";
    private static final String IN_FILE_NAME = "[\0/\\\\]|^[._\0/\\\\]+";
    private static final String IN_HEADER = "\\p{Cntrl}|^[ \\p{Cntrl}]+|[ \\p{Cntrl}]+\\z";

    private final TestServer server;
    private final Path outside;
    private final Session session;
    private int trips;

    Places(TestServer server, Path outside) {
        this.server = server;
        this.outside = outside;
        this.session = server.warehouse().session();
    }

    List<Place> all() {
        return List.of(
                new Place("a value in a query", NOTHING, this::inQueries),
                new Place("a key", NOTHING, this::asKey),
                new Place("a partition's value", NOTHING, this::asPartitionValue),
                new Place("a definition", NUL, this::inDefinitions),
                new Place("a stored expression", NUL, this::inStoredExpressions),
                new Place("a name", IN_NAME, this::asNames),
                new Place("a member's name", IN_NAME, this::asMember),
                new Place("a password", NOTHING, this::asPassword),
                new Place("a heading", IN_NAME, this::asHeading),
                new Place("a value in a folder's name", NUL, this::asFolderValue),
                new Place("a file's name", IN_FILE_NAME, this::asFileName),
                new Place("a directory", IN_FILE_NAME, this::asDirectory),
                new Place("a header", IN_HEADER, this::inHeaders),
                new Place("a URL", IN_NAME, this::inUrl),
                new Place("a Thrift call", NUL, this::inMetastore));
    }

    void startAnew() {
        run("DROP DATABASE IF EXISTS d" + trips + " FORCE", "");
        trips++;
        run("CREATE DATABASE :own; USE :own", "");
    }

    private List<Object> inQueries(String text) {
        List<Object> found = run("""
                SELECT :text, concat(:text, ''), [:text][1], map_keys(map(:text, 1))[1], json_keys(json_object(:text, 1))[1];
                SET @v = :text;
                SELECT @v UNION ALL SELECT group_concat('', :text) FROM numbers('number' = '2');
                SELECT :name FROM (SELECT :text AS :name) :name""", text);
        found.addAll(session.prepare("SELECT ?").execute(List.of(text)).toList().get(0));
        return found;
    }

    private List<Object> asKey(String text) {
        List<Object> found = run("""
                CREATE TABLE t (k VARCHAR(200), v STRING) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 3
                  PROPERTIES ('bloom_filter_columns' = 'v');
                INSERT INTO t VALUES (:text, 'old'), ('other', 'other');
                UPDATE t SET v = :text WHERE k = :text;
                SELECT * FROM t WHERE k = :text;
                OPTIMIZE TABLE t;
                ANALYZE TABLE t;
                SELECT * FROM t WHERE v = :text AND k >= :text AND k <= :text""", text);
        assertThat(found).hasSize(4);
        return found;
    }

    private List<Object> asPartitionValue(String text) {
        return run("""
                CREATE TABLE t (k VARCHAR(200) NOT NULL) AUTO PARTITION BY LIST (k) ();
                INSERT INTO t VALUES (:text), ('other');
                :again t;
                INSERT INTO t SELECT :text;
                SELECT k FROM t WHERE k = :text""", text);
    }

    private List<Object> inDefinitions(String text) {
        return run("""
                CREATE TABLE t (k INT, v VARCHAR(200) DEFAULT :text COMMENT :text, INDEX i (v) USING INVERTED COMMENT :text) COMMENT :text;
                :again t;
                INSERT INTO t (k) VALUES (1);
                ALTER TABLE t ADD COLUMN w STRING DEFAULT :text;
                SELECT v, w FROM t;
                SELECT table_comment FROM information_schema.tables WHERE table_schema = database();
                SELECT column_comment FROM information_schema.columns WHERE table_schema = database() AND column_name = 'v'""", text);
    }

    private List<Object> inStoredExpressions(String text) {
        return run("""
                CREATE TABLE t (k INT, s VARCHAR(200), g VARCHAR(200) AS (concat(s, :text)));
                :again t;
                CREATE MATERIALIZED VIEW m AS SELECT k AS mk, max(g) AS mg FROM t WHERE g = :text GROUP BY k;
                CREATE VIEW v AS SELECT :text AS c;
                CREATE ALIAS FUNCTION f(INT) WITH PARAMETER (n) AS repeat(:text, n);
                INSERT INTO t (k, s) VALUES (1, '');
                SELECT (SELECT max(g) FROM t WHERE g = :text GROUP BY k), c, f(1) FROM v""", text);
    }

    private List<Object> asNames(String text) {
        return run("""
                CREATE TABLE :name (k INT, :name INT, INDEX :name (:name) USING INVERTED) DUPLICATE KEY (k)
                  DISTRIBUTED BY HASH (:name) ROLLUP (r (:name, k));
                :again :name;
                INSERT INTO :name (k, :name) SELECT 1, 2;
                ALTER TABLE :name RENAME COLUMN :name plain;
                ALTER TABLE :name RENAME COLUMN plain :name;
                SHOW TABLES;
                SELECT column_name FROM information_schema.columns WHERE table_name = :text AND ordinal_position = 2;
                DROP TABLE :name;
                RECOVER TABLE :name;
                SELECT if(sum(:name) = 2, :text, NULL) FROM :name""", text);
    }

    private List<Object> asMember(String text) {
        return run("""
                CREATE TABLE t (k INT, s STRUCT<:name:STRING, `select`:INT>);
                :again t;
                INSERT INTO t SELECT 1, struct(:text, 2);
                CREATE TABLE files.:own AS SELECT * FROM t;
                SELECT struct_element(s, :text) FROM files.:own""", text);
    }

    private List<Object> asPassword(String text) throws IOException {
        run("CREATE USER :own IDENTIFIED BY :text", text);
        assertThat(http("GET /api/backends", own() + ":" + text, "", "")
                        .path("msg")
                        .asText())
                .isEqualTo("success");
        return List.of(text);
    }

    private List<Object> asHeading(String text) {
        List<Object> found = new ArrayList<>();
        for (String type : List.of("parquet", "text", "json", "arrow", "iceberg")) {
            String table = "files.:own." + type;
            found.addAll(run(
                    "CREATE TABLE %s STORE AS (type => '%s') AS SELECT :text AS :name;\nSELECT :name FROM %1$s"
                            .formatted(table, type),
                    text));
        }
        return found;
    }

    private List<Object> asFolderValue(String text) {
        return run("""
                CREATE TABLE files.:own.a PARTITION BY (p) AS SELECT :text AS p, 1 AS n;
                CREATE TABLE files.:own.b PARTITION BY (p) STORE AS (type => 'iceberg') AS SELECT :text AS p, 1 AS n;
                CREATE TABLE h (n INT, p STRING) ENGINE = hive PARTITION BY LIST (p) ();
                INSERT INTO h VALUES (1, :text);
                SELECT a.p, b.p, h.p FROM files.:own.a a, files.:own.b b, h WHERE b.p = :text AND h.p = :text""", text);
    }

    /** The neighbour would be read too if the name were taken for a pattern. */
    private List<Object> asFileName(String text) {
        return run("""
                CREATE TABLE files.:own.a AS SELECT 'neighbour' AS s;
                CREATE TABLE files.:own.:name AS SELECT :text AS s;
                SELECT s FROM files.:own.:name;
                DROP TABLE files.:own.:name;
                CREATE TABLE files.:own.:name STORE AS (type => 'iceberg') AS SELECT :text AS s;
                SELECT s FROM files.:own.:name;
                SELECT if(count(*) = 1, :text, NULL) FROM files.:own.a""", text);
    }

    private List<Object> asDirectory(String text) throws IOException {
        Path root =
                Files.createDirectories(outside.resolve(own()).resolve("in" + text.replaceAll("[\0/]", "") + "here"));
        return run("""
                CREATE CATALOG c:own PROPERTIES ('type' = 'filesystem', 'path' = %s);
                CREATE TABLE c:own.a STORE AS (type => 'text') AS SELECT :text AS s;
                CREATE TABLE t (k INT, s STRING);
                COPY INTO t FROM '@c:own/a';
                SELECT s FROM t UNION ALL SELECT s FROM c:own.a;
                DROP CATALOG c:own""".formatted(literal(root.toString())), text);
    }

    private List<Object> inHeaders(String text) throws IOException {
        run("CREATE TABLE t (k INT, s STRING)", "");
        // Such a header could not be sent.
        String sent = text.replaceAll(IN_HEADER, "");
        String headers = "comment: %s\r\ncolumns: k, s = %s\r\n".formatted(sent, literal(sent));
        JsonNode reply = http("PUT /api/" + own() + "/t/_stream_load", "root:", headers, "1");
        assertThat(run("SELECT s FROM t", "")).containsExactly(sent);
        assertThat(reply.path("Comment").asText()).isEqualTo(sent);
        return List.of(text);
    }

    private List<Object> inUrl(String text) throws IOException {
        run("CREATE TABLE :name (k INT, :name STRING)", text);
        String table = "/api/" + own() + "/" + new PercentEscaper("", false).escape(text);
        String row = new ObjectMapper().writeValueAsString(Map.of("k", 1, text, text));
        JsonNode load = http("PUT " + table + "/_stream_load", "root:", "format: json\r\n", row);
        assertThat(load.path("Message").asText()).isEqualTo("OK");
        List<Object> found = run("SELECT :name FROM :name", text);
        found.add(http("GET " + table + "/_schema", "root:", "", "")
                .at("/data/properties/1/name")
                .asText());
        return found;
    }

    private List<Object> inMetastore(String text) throws TException {
        run("CREATE TABLE h (n INT COMMENT :text, p STRING) ENGINE = hive PARTITION BY LIST (p) ()", text);
        try (TSocket socket = new TSocket("127.0.0.1", server.metastorePort(), 60_000)) {
            socket.open();
            ThriftHiveMetastore.Client client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
            Table table = client.get_table_req(new GetTableRequest(own(), "h")).getTable();
            table.putToParameters(text, text);
            client.alter_table(own(), "h", table);
            client.append_partition(own(), "h", List.of(text));
            table = client.get_table_req(new GetTableRequest(own(), "h")).getTable();
            String partition =
                    client.get_partition_names(own(), "h", (short) -1).get(0);
            return Arrays.asList(
                    table.getParameters().get(text),
                    table.getSd().getCols().get(0).getComment(),
                    client.get_partition_by_name(own(), "h", partition)
                            .getValues()
                            .get(0));
        }
    }

    /** In single quotes, since double ones make a name in a statement of Dremio's style. */
    private static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    private String own() {
        return "d" + trips;
    }

    /**
     * Gives all values that the script selects. In it, {@code :text} is the text as a string, {@code :name} the text
     * as a name, and {@code :own} a name for this trip; {@code :again T} makes T anew from SHOW CREATE TABLE.
     */
    private List<Object> run(String script, String text) {
        Map<String, String> words = Map.of(":text", literal(text), ":name", Names.quote(text), ":own", own());
        List<Object> values = new ArrayList<>();
        for (ScriptSplitter.Piece piece : ScriptSplitter.split(script)) {
            String sql = Pattern.compile(":(text|name|own)")
                    .matcher(piece.text())
                    .replaceAll(word -> Matcher.quoteReplacement(words.get(word.group())));
            if (sql.startsWith(":again ")) {
                makeAgain(sql.substring(":again ".length()));
            } else {
                List<List<Object>> rows = session.execute(sql).toList();
                if (sql.startsWith("SELECT") || sql.startsWith("SHOW")) {
                    assertThat(rows).as(piece.text()).isNotEmpty();
                    rows.forEach(values::addAll);
                }
            }
        }
        return values;
    }

    private void makeAgain(String table) {
        Object definition =
                session.execute("SHOW CREATE TABLE " + table).toList().get(0).get(1);
        session.execute("DROP TABLE " + table + " FORCE");
        session.execute(definition.toString());
    }

    private JsonNode http(String request, String login, String headers, String body) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.httpPort())) {
            String basic = Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
            socket.getOutputStream()
                    .write("%s HTTP/1.0\r\nHost: localhost\r\nAuthorization: Basic %s\r\nContent-Length: %d\r\n%s\r\n%s"
                            .formatted(request, basic, body.getBytes(UTF_8).length, headers, body)
                            .getBytes(UTF_8));
            String reply = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return new ObjectMapper().readTree(reply.split("\r\n\r\n", 2)[1]);
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
