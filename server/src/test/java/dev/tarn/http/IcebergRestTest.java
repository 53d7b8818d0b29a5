package dev.tarn.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.cli.TestServer;
import dev.tarn.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NamespaceNotEmptyException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Iceberg's own REST client against the catalog. */
class IcebergRestTest {
    private static final Schema SCHEMA = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
    private static final String TOKENS = "/iceberg/v1/oauth/tokens";
    private static final List<RESTCatalog> CLIENTS = new ArrayList<>();

    @TempDir
    private static Path directory;

    private static TestServer server;
    private static RESTCatalog root;

    /** The client makes it by its name. */
    public static final class LocalFiles implements FileIO {
        private static final long serialVersionUID = 1L;

        @Override
        public InputFile newInputFile(String path) {
            return org.apache.iceberg.Files.localInput(path);
        }

        @Override
        public OutputFile newOutputFile(String path) {
            return org.apache.iceberg.Files.localOutput(path.replaceFirst("^file:", ""));
        }

        @Override
        public void deleteFile(String path) {
            assertThat(Path.of(path.replaceFirst("^file:", "")).toFile().delete())
                    .isTrue();
        }

        @Override
        public Map<String, String> properties() {
            return Map.of();
        }
    }

    @BeforeAll
    static void start() throws IOException {
        Files.createDirectory(directory.resolve("lake"));
        server = new TestServer(directory.resolve("data"));
        server.sql(
                "CREATE DATABASE shop",
                "CREATE TABLE shop.Orders (id INT, card STRING)",
                "INSERT INTO shop.Orders VALUES (1, '4111')",
                "CREATE VIEW shop.ids AS SELECT id FROM shop.Orders",
                "CREATE CATALOG lake PROPERTIES ('type' = 'filesystem', 'path' = '" + directory.resolve("lake") + "')");
        root = client(Map.of("credential", "root:"));
    }

    @AfterAll
    static void stop() throws IOException {
        for (RESTCatalog client : CLIENTS) {
            client.close();
        }
        server.close();
    }

    @Test
    void showsTarnsTablesAndChangesNone() {
        TableIdentifier orders = TableIdentifier.of("shop", "orders");
        Table table = root.loadTable(orders);

        assertThat(root.listTables(Namespace.of("shop"))).containsExactly(TableIdentifier.of("shop", "Orders"));
        assertThat(table.currentSnapshot().summary()).containsEntry("total-records", "1");
        assertThat(root.loadTable(TableIdentifier.of("shop", "orders", "files")).name())
                .endsWith("files");
        assertThat(root.tableExists(orders)).isTrue();
        assertThat(root.tableExists(TableIdentifier.of("shop", "ids"))).isFalse();
        assertThatThrownBy(() -> root.loadTable(TableIdentifier.of("nowhere", "t")))
                .isInstanceOf(NoSuchTableException.class);
        assertThatThrownBy(() -> root.createTable(orders, SCHEMA)).isInstanceOf(AlreadyExistsException.class);
        assertThatThrownBy(() -> root.dropNamespace(Namespace.of("shop")))
                .isInstanceOf(NamespaceNotEmptyException.class);
        for (Runnable change : List.<Runnable>of(
                () -> table.updateProperties().set("a", "b").commit(),
                () -> root.renameTable(orders, TableIdentifier.of("shop", "taken")),
                () -> root.dropTable(orders, true))) {
            assertThatThrownBy(change::run)
                    .isInstanceOf(ForbiddenException.class)
                    .hasMessageContaining("Tarn's own");
        }
    }

    @Test
    void keepsNamespacesAsDatabases() {
        Namespace name = Namespace.of("fresh");
        root.createNamespace(name, new HashMap<>(Map.of("comment", "new", "team", "a", "tier", "1")));
        root.setProperties(name, new HashMap<>(Map.of("team", "b")));
        root.removeProperties(name, new HashSet<>(Set.of("tier")));

        assertThat(server.sql("SHOW DATABASES LIKE 'fresh'")).hasSize(1);
        assertThat(root.listNamespaces()).contains(name);
        assertThat(root.listNamespaces(name)).isEmpty();
        assertThat(root.loadNamespaceMetadata(name))
                .containsEntry("comment", "new")
                .containsEntry("team", "b")
                .containsKey("location")
                .doesNotContainKey("tier");
        assertThatThrownBy(() -> root.createNamespace(name)).isInstanceOf(AlreadyExistsException.class);
        assertThatThrownBy(() -> root.createNamespace(Namespace.of("fresh", "inner")))
                .hasMessageContaining("one level");
        assertThat(root.dropNamespace(name)).isTrue();
        assertThat(root.namespaceExists(name)).isFalse();
        assertThatThrownBy(() -> root.createTable(TableIdentifier.of(name, "t"), SCHEMA))
                .isInstanceOf(NoSuchNamespaceException.class);
    }

    @Test
    void createsCommitsRenamesAndDropsOrdinaryTables() {
        server.sql("CREATE DATABASE plain", "CREATE DATABASE moved");
        TableIdentifier first = TableIdentifier.of("plain", "first");
        TableIdentifier second = TableIdentifier.of("moved", "second");
        Table table = root.createTable(first, SCHEMA);
        Table stale = root.loadTable(first);
        table.updateSchema().addColumn("words", Types.StringType.get()).commit();
        assertThatThrownBy(() -> stale.updateSchema()
                        .addColumn("other", Types.StringType.get())
                        .commit())
                .isInstanceOf(CommitFailedException.class);
        server.sql("INSERT INTO plain.first VALUES (1, 'one')");

        root.renameTable(first, second);

        assertThat(server.sql("SELECT * FROM moved.second")).containsExactly(List.of(1L, "one"));
        assertThat(
                        server.sql(
                                "SELECT PARAM_KEY FROM sys.TABLE_PARAMS JOIN sys.TBLS USING (TBL_ID) WHERE TBL_NAME = 'second'"))
                .contains(List.of("table_type"), List.of("metadata_location"), List.of("previous_metadata_location"));
        String metadata = metadataOf(root.loadTable(second));
        assertThat(root.dropTable(second, false)).isTrue();
        assertThat(root.dropTable(second, false)).isFalse();
        root.registerTable(first, metadata);
        assertThat(server.sql("SELECT words FROM plain.first")).containsExactly(List.of("one"));
        root.dropTable(first, true);
        assertThat(Path.of(metadata.replaceFirst("^file:", ""))).doesNotExist();
    }

    @Test
    void confinesLocations() throws IOException {
        server.sql("CREATE DATABASE places", "CREATE USER placer", "GRANT ALL ON places.* TO placer");
        RESTCatalog placer = basic("placer", "");
        TableIdentifier name = TableIdentifier.of("places", "t");
        Path lake = directory.resolve("lake").toRealPath();
        Table others = root.createTable(TableIdentifier.of("default", "others"), SCHEMA);
        Table own = root.loadTable(TableIdentifier.of("shop", "orders"));

        for (String location : List.of(
                directory.resolve("elsewhere").toString(),
                lake + "/../elsewhere",
                lake + "/ungranted",
                others.location(),
                others.location() + "/inside",
                own.location())) {
            assertThatThrownBy(
                            () -> placer.buildTable(name, SCHEMA)
                                    .withLocation(location)
                                    .create(),
                            location)
                    .isInstanceOf(ForbiddenException.class);
        }
        for (Table table : List.of(others, own)) {
            assertThatThrownBy(() -> placer.registerTable(name, metadataOf(table)))
                    .isInstanceOf(ForbiddenException.class);
        }
        Table mine = placer.createTable(name, SCHEMA);
        assertThatThrownBy(() ->
                        mine.updateLocation().setLocation(others.location()).commit())
                .hasMessageContaining("Moving");
        assertThat(directory.resolve("elsewhere")).doesNotExist();

        root.buildTable(TableIdentifier.of("places", "in_lake"), SCHEMA)
                .withLocation(lake + "/t")
                .create();
        assertThat(lake.resolve("t/metadata")).isNotEmptyDirectory();
    }

    @Test
    void aPurgeLeavesFilesOutsideTheTablesFolder() throws IOException {
        Path foreign = Files.writeString(directory.resolve("lake/foreign.parquet"), "kept");
        TableIdentifier name = TableIdentifier.of("default", "borrower");
        root.createTable(name, SCHEMA)
                .newAppend()
                .appendFile(DataFiles.builder(PartitionSpec.unpartitioned())
                        .withPath(foreign.toString())
                        .withFileSizeInBytes(4)
                        .withRecordCount(1)
                        .build())
                .commit();

        root.dropTable(name, true);

        assertThat(foreign).exists();
    }

    @Test
    void aPurgeIsRefusedInAReadOnlyCatalog() throws IOException {
        Path archive = Files.createDirectory(directory.resolve("archive"));
        String declare = "CREATE CATALOG archive PROPERTIES ('type' = 'filesystem', 'path' = '" + archive
                + "', 'read_only' = '%s')";
        server.sql(declare.formatted(false));
        TableIdentifier name = TableIdentifier.of("default", "archived");
        root.buildTable(name, SCHEMA).withLocation(archive + "/t").create();
        server.sql("DROP CATALOG archive", declare.formatted(true));

        assertThatThrownBy(() -> root.dropTable(name, true)).hasMessageContaining("read-only catalog");

        assertThat(root.dropTable(name, false)).isTrue();
        assertThat(archive.resolve("t/metadata")).isNotEmptyDirectory();
    }

    @Test
    void aCopyOfMetadataCannotTakeOverItsTablesFolder() throws IOException {
        TableIdentifier name = TableIdentifier.of("default", "original");
        BaseTable original = (BaseTable) root.buildTable(name, SCHEMA)
                .withLocation(directory + "/lake/original")
                .create();
        Path copy = Files.copy(
                Path.of(original.operations().current().metadataFileLocation()),
                Files.createDirectories(directory.resolve("lake/copy/metadata")).resolve("1.metadata.json"));

        assertThatThrownBy(() -> root.registerTable(TableIdentifier.of("default", "copy"), copy.toString()))
                .hasMessageContaining("is that of a table in");
        assertThatThrownBy(() ->
                        server.sql("CREATE EXTERNAL TABLE copy ENGINE = iceberg PROPERTIES ('metadata_location' = '"
                                + copy + "')"))
                .hasMessageContaining("is that of a table in");
        root.dropTable(name, false);
    }

    @Test
    void honoursPrivileges() {
        server.sql("CREATE DATABASE guarded");
        TableIdentifier shared = TableIdentifier.of("guarded", "shared");
        TableIdentifier hidden = TableIdentifier.of("guarded", "hidden");
        root.createTable(shared, SCHEMA);
        root.createTable(hidden, SCHEMA);
        server.sql(
                "CREATE USER ann IDENTIFIED BY 'p:w &é'",
                "GRANT SELECT_PRIV(id) ON shop.orders TO ann",
                "GRANT SELECT_PRIV, LOAD_PRIV ON guarded.shared TO ann");
        RESTCatalog ann = client(Map.of("credential", "ann:p:w &é"));

        assertThat(ann.listNamespaces()).containsExactly(Namespace.of("guarded"), Namespace.of("shop"));
        assertThat(ann.listTables(Namespace.of("guarded"))).containsExactly(shared);
        ann.loadTable(shared).newAppend().commit();
        for (Runnable refused : List.<Runnable>of(
                () -> ann.loadTable(TableIdentifier.of("shop", "orders")),
                () -> ann.loadTable(hidden),
                () -> ann.loadTable(TableIdentifier.of("guarded", "absent")),
                () -> ann.tableExists(hidden),
                () -> ann.loadTable(shared).updateProperties().set("a", "b").commit(),
                () -> ann.createTable(TableIdentifier.of("guarded", "hers"), SCHEMA),
                () -> ann.renameTable(shared, TableIdentifier.of("guarded", "hers")),
                () -> ann.dropTable(shared, false),
                () -> ann.createNamespace(Namespace.of("hers")),
                () -> ann.setProperties(Namespace.of("guarded"), new HashMap<>(Map.of("a", "b"))),
                () -> ann.dropNamespace(Namespace.of("guarded")))) {
            assertThatThrownBy(refused::run).isInstanceOf(ForbiddenException.class);
        }
    }

    @Test
    void aTokenEndsWithItsTimeOrItsPassword() throws Exception {
        server.sql("CREATE USER bob IDENTIFIED BY 'first'");
        Curl bob = new Curl(server, "bob:first");
        String token = bob.call(TOKENS, "-d", "grant_type=client_credentials").get("access_token");
        String renewed = bob.call(
                        TOKENS,
                        "-H",
                        "Authorization: Bearer " + token,
                        "-d",
                        "grant_type=urn:ietf:params:oauth:grant-type:token-exchange&subject_token=" + token)
                .get("access_token");
        RESTCatalog client = client(Map.of("token", renewed));
        assertThat(client.listNamespaces()).isEmpty();

        server.sql("SET PASSWORD FOR bob = PASSWORD('second')");

        assertThatThrownBy(client::listNamespaces).isInstanceOf(NotAuthorizedException.class);
        assertThat(bob.call(TOKENS, "-d", "grant_type=client_credentials").get("error"))
                .isEqualTo("invalid_client");
        try (Session session = server.warehouse().session()) {
            String expired = server.warehouse().tokens().issue(session, Instant.EPOCH);
            for (String bad : List.of(expired, expired.replace("~0~", "~99999999999~"), "nonsense")) {
                assertThatThrownBy(() -> client(Map.of("token", bad))).isInstanceOf(NotAuthorizedException.class);
            }
        }
    }

    @Test
    void namesWhatIsWrongWithARequest() throws Exception {
        Curl curl = new Curl(server);
        for (String body : List.of("", "null", "{", "[]", "{\"name\": \"t\"}", "{\"name\": \"t\", \"schema\": 1}")) {
            Curl.Reply reply = curl.call("/iceberg/v1/namespaces/shop/tables", "-d", body);
            assertThat(reply.status()).as(body).isEqualTo(400);
            assertThat(reply.get("message")).contains("not a valid CreateTableRequest");
        }
        assertThat(curl.call("/iceberg/v1/namespaces/shop/views").status()).isEqualTo(406);
        assertThat(curl.call(TOKENS, "-d", "grant_type=password").get("error")).isEqualTo("unsupported_grant_type");
        assertThat(curl.call(TOKENS, "-d", "grant_type=%zz").get("error")).isEqualTo("invalid_request");
        assertThat(curl.call("/iceberg/v1/config", "-H", "Authorization:").status())
                .isEqualTo(401);
    }

    @Test
    void findsTablesWhoseNamesAPathMustEscape() {
        for (String name : List.of("a b+c", "50%", "x/y", "é;?#")) {
            server.sql("CREATE TABLE `" + name + "` (id INT)");
            assertThat(root.loadTable(TableIdentifier.of("default", name))
                            .schema()
                            .columns())
                    .hasSize(1);
        }
    }

    private static String metadataOf(Table table) {
        return ((HasTableOperations) table).operations().current().metadataFileLocation();
    }

    private static RESTCatalog basic(String user, String password) {
        return client(Map.of(
                "rest.auth.type", "basic", "rest.auth.basic.username", user, "rest.auth.basic.password", password));
    }

    private static RESTCatalog client(Map<String, String> login) {
        String origin = "http://127.0.0.1:" + server.httpPort();
        Map<String, String> properties = new HashMap<>(Map.of(
                "uri", origin + "/iceberg",
                "oauth2-server-uri", origin + TOKENS,
                "io-impl", LocalFiles.class.getName()));
        properties.putAll(login);
        RESTCatalog client = new RESTCatalog();
        CLIENTS.add(client);
        client.initialize("tarn", properties);
        return client;
    }
}
