package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Reservation;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.HiveTables;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.catalog.hive.SerDe;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.scenario.S3Server;
import dev.tarn.session.Prepared;
import dev.tarn.session.Session;
import dev.tarn.storage.FileCache;
import dev.tarn.storage.LocalPlace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables as other engines leave them in the metastore, over files that the tests write. */
class HiveTablesTest extends LakeTestBase {
    private static final String TEXT = "org.apache.hadoop.mapred.TextInputFormat";
    private static final String PARQUET = "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat";
    private static final String LAZY = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";

    private Catalog catalog;

    @BeforeEach
    void openCatalog() {
        catalog = Catalog.open(lake.data);
    }

    @AfterEach
    void closeCatalog() {
        catalog.close();
    }

    @Test
    void readsTextAsHiveDoes() throws IOException {
        create(
                "t",
                storage("t", "n int; ok boolean; s varchar(3); day date", TEXT, LAZY, Map.of("field.delim", "9")),
                Map.of());
        lake.write("t/simple", "1\ttrue\t\t2024-01-02\n+2.9\t1\t\\N\t20240102\n");
        lake.write("t/sub/ragged", "\uFEFF3\tTRUE\t\"abcd\r\n\r\n 4\rx\ty\tz\t2024-1-2\tmore");
        for (String hidden :
                List.of("_SUCCESS", ".simple.crc", "_temporary/0/part", ".hive-staging_1/part", "part._COPYING_")) {
            lake.write("t/" + hidden, "99\n");
        }
        assertThat(lake.rows("SELECT * FROM t"))
                .containsExactlyInAnyOrder(
                        "1|1||2024-01-02",
                        "2|null|null|null",
                        "3|1|\"ab|null",
                        "null|null|null|null",
                        "null|null|null|null",
                        "null|null|z|2024-01-02");
    }

    @Test
    void readsNestedTextWithHeadersFootersAndCompression() throws IOException {
        Map<String, String> options = Map.of(
                "field.delim",
                ",",
                "colelction.delim",
                ";",
                "mapkey.delim",
                ":",
                "escape.delim",
                "\\",
                "serialization.null.format",
                "NA",
                "serialization.encoding",
                "ISO-8859-1");
        create(
                "t",
                storage(
                        "t",
                        "a array<string>; m map<string,int>; r struct<x:int,y:string>; b binary",
                        TEXT,
                        LAZY,
                        options),
                Map.of("skip.header.line.count", "1", "skip.footer.line.count", "1"));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write("head\né\\;\\,;NA,k:1;k:2;j,7,AQI=\n,,NA,NA\nfoot\n".getBytes(StandardCharsets.ISO_8859_1));
        }
        lake.write("t/0.deflate", packed.toByteArray());
        assertThat(lake.rows("SELECT * FROM t"))
                .containsExactly(
                        "[\"é;,\", null]|{\"k\":1, \"j\":null}|{\"x\":7, \"y\":null}|0x0102", "[]|{}|null|null");
        lake.write("t/1.snappy", "x");
        assertRefused("SELECT * FROM t", "snappy compression");
    }

    @Test
    void readsOpenCsv() throws IOException {
        create(
                "t",
                storage(
                        "t",
                        "a string; b string",
                        TEXT,
                        "org.apache.hadoop.hive.serde2.OpenCSVSerde",
                        Map.of("separatorChar", ";")),
                Map.of());
        lake.write("t/0", "\"a;b\";\"say \"\"hi\"\"\"\n\"\\\"q\\\\\";\nalone\n");
        assertThat(lake.rows("SELECT * FROM t")).containsExactly("a;b|say \"hi\"", "\"q\\|", "alone|null");
        lake.write("t/1", "ok;ok\n\"two\nlines\";x\n");
        assertRefused("SELECT * FROM t", "line 2 of 't/1'", "quote is not closed");
    }

    @Test
    void readsJsonKeysInAnyCase() throws IOException {
        create(
                "t",
                storage(
                        "t",
                        "id bigint; body string; r struct<tags:array<int>>",
                        TEXT,
                        "org.openx.data.jsonserde.JsonSerDe",
                        Map.of("mapping.id", "the id")),
                Map.of());
        lake.write(
                "t/0",
                "{\"The Id\": 9007199254740993, \"BODY\": {\"a\": 1}, \"r\": {\"Tags\": [1, null]}, \"other\": 1}\n\n{}\n");
        assertThat(lake.rows("SELECT * FROM t"))
                .containsExactly("9007199254740993|{\"a\":1}|{\"tags\":[1, null]}", "null|null|null");
        lake.write("t/1", "{\n\"id\": 1}\n");
        assertRefused("SELECT * FROM t", "line 1 of 't/1'", "not one JSON object");
    }

    @Test
    void takesSparksSchemaPathAndOptionsFromParameters() throws IOException {
        String schema = """
                {"type":"struct","fields":[{"name":"Id","type":"long","metadata":{}},{"name":"s","type":"string","metadata":{}},
                {"name":"at","type":"timestamp","metadata":{}},{"name":"late","type":"integer","metadata":{"EXISTS_DEFAULT":"7"}},
                {"name":"P","type":"integer","metadata":{}}]}""";
        Map.of(
                        "csv",
                        "Id,s,at\n\n1,\"a,\\\"b\",2024-01-01T10:00:00.000+01:00\n1.5,,\n",
                        "json",
                        "{\"Id\":1,\"s\":\"a,\\\"b\",\"at\":\"2024-01-01T09:00:00.000Z\"}\n{\"id\":2,\"Id\":\"3\"}\n")
                .forEach((provider, content) -> {
                    Map<String, String> options =
                            new HashMap<>(provider.equals("csv") ? Map.of("HEADER", "true") : Map.of());
                    options.put("path", "file:" + lake.root.resolve(provider));
                    create(
                            provider,
                            storage(
                                    "placeholder",
                                    "col array<string>",
                                    "org.apache.hadoop.mapred.SequenceFileInputFormat",
                                    LAZY,
                                    options),
                            Map.of(
                                    "spark.sql.sources.provider",
                                    provider,
                                    "spark.sql.sources.schema.part.0",
                                    schema.substring(0, 50),
                                    "spark.sql.sources.schema.part.1",
                                    schema.substring(50),
                                    "spark.sql.sources.schema.partCol.0",
                                    "P"));
                    write(provider + "/P=4/part-0", content);
                    lake.rows("SET time_zone = '+02:00'");
                    lake.rows("INSERT INTO " + provider + " VALUES (5, '\"\\\\', '2024-05-05 05:05:05', NULL, 6)");
                    assertThat(lake.rows("SELECT * FROM " + provider + " ORDER BY 1"))
                            .as(provider)
                            .containsExactly(
                                    "null|null|null|7|4",
                                    "1|a,\"b|2024-01-01 11:00:00.000000|7|4",
                                    "5|\"\\|2024-05-05 05:05:05.000000|null|6");
                });
    }

    @Test
    void readsEachParquetFileByItsOwnFooter() {
        lake.rows(
                "CREATE TABLE lake.t.old AS SELECT CAST(1 AS INT) AS N, 'x' AS dropped, named_struct('b', 2, 'a', 1) AS r, 'one' AS odd");
        lake.rows("CREATE TABLE lake.t.new AS SELECT named_struct('a', 3) AS r, 5000000000 AS n, 2 AS odd");
        create(
                "t",
                storage(
                        "t",
                        "n bigint; r struct<a:int,b:int>; odd int; u uniontype<int,string>",
                        PARQUET,
                        "",
                        Map.of()),
                Map.of());
        assertThat(lake.rows("SELECT n, r FROM t ORDER BY 1"))
                .containsExactly("1|{\"a\":1, \"b\":2}", "5000000000|{\"a\":3, \"b\":null}");
        assertRefused("SELECT odd FROM t", "'odd' is int in the table and VARCHAR in a file");
        assertRefused("SELECT u FROM t", "uniontype");
    }

    @Test
    void opensOnlyTheWantedPartitionsEachInItsOwnPlaceAndFormat() throws IOException {
        HiveName name = HiveName.of("default", "t");
        catalog.hive()
                .tables()
                .create(new HiveTable(
                        name,
                        storage("t", "n int", TEXT, LAZY, Map.of()),
                        List.of(new HiveColumn("p", "int")),
                        Map.of("EXTERNAL", "TRUE"),
                        Owner.NOBODY));
        lake.write("t/p=01/0", "1\n");
        lake.rows("CREATE TABLE lake.elsewhere AS SELECT 2 AS n");
        catalog.hive()
                .partitions()
                .add(
                        name,
                        List.of(
                                HivePartition.of(List.of("01")),
                                HivePartition.of(List.of("2"))
                                        .withStorage(storage("elsewhere", "n int", PARQUET, "", Map.of())),
                                HivePartition.of(List.of("10"))
                                        .withStorage(storage(
                                                "t/p=10",
                                                "n int",
                                                "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
                                                "",
                                                Map.of()))),
                        false);
        assertThat(lake.rows("SELECT * FROM t WHERE p < 3 ORDER BY 1")).containsExactly("1|1", "2|2");
        assertThat(String.join("", lake.rows("EXPLAIN SELECT * FROM t WHERE p = 1")))
                .contains("partitions=1/3 files=1");
        assertRefused("SELECT * FROM t", "OrcInputFormat is not supported");
        assertRefused("INSERT INTO t VALUES (3, 2)", "a format of its own");
        lake.write("t/p=4/0", "4\n");
        assertThat(lake.rows("MSCK REPAIR TABLE t SYNC PARTITIONS")).containsExactly("p=10|dropped", "p=4|added");
        assertThat(lake.rows("SELECT sum(n) FROM t")).containsExactly("7");
    }

    @Test
    void refusesByNameWhatItCannotRead() {
        StorageDescriptor text = storage("t", "n int", TEXT, LAZY, Map.of());
        create("acid", text, Map.of("transactional", "true"));
        create("hbase", text, Map.of("storage_handler", "org.apache.hadoop.hive.hbase.HBaseStorageHandler"));
        create("regex", storage("t", "n int", TEXT, "org.apache.hadoop.hive.serde2.RegexSerDe", Map.of()), Map.of());
        create(
                "avro",
                storage("t", "n int", "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat", "", Map.of()),
                Map.of());
        create(
                "jdbc",
                storage("t", "n int", TEXT, LAZY, Map.of("password", "sesame")),
                Map.of("spark.sql.sources.provider", "jdbc"));
        Map.of(
                        "acid",
                        "transactional",
                        "hbase",
                        "HBaseStorageHandler",
                        "regex",
                        "RegexSerDe",
                        "avro",
                        "AvroContainer",
                        "jdbc",
                        "'jdbc'")
                .forEach((table, name) -> {
                    assertRefused("SELECT * FROM " + table, name, "is not supported");
                    assertRefused("INSERT INTO " + table + " VALUES (1)", name);
                    assertThat(lake.rows("DESC " + table)).hasSize(1);
                });
        assertThat(lake.rows("SHOW CREATE TABLE jdbc").get(0))
                .contains("password")
                .doesNotContain("sesame");
        assertThat(lake.rows("SELECT PARAM_VALUE FROM sys.SERDE_PARAMS")).containsExactly("******");
    }

    @Test
    void reachesNoFileOutsideTheCatalogs() throws IOException {
        Path outside = Files.writeString(
                Files.createDirectory(lake.root.resolveSibling("private")).resolve("notes"), "1\n");
        Files.createSymbolicLink(
                Files.createDirectory(lake.root.resolve("linked")).resolve("0"), outside);
        create("linked", storage("linked", "n int", TEXT, LAZY, Map.of()), Map.of());
        create("outside", storage("../private", "n int", TEXT, LAZY, Map.of()), Map.of());
        create("own", storage("../data/warehouse", "n int", TEXT, LAZY, Map.of()), Map.of());
        assertRefused("SELECT * FROM linked", "directory traversal");
        assertRefused("SELECT * FROM outside", "outside the Hive directory");
        assertRefused("INSERT OVERWRITE TABLE own VALUES (1)", "outside the Hive directory");
    }

    @Test
    void readsAnotherEnginesViewOnlyIfItMeansTheSame() {
        lake.rows("CREATE TABLE t AS SELECT 1 AS n, 'é' AS s");
        view("same", "select `t`.`n` + 1, `t`.`s` || \"!\" from `default`.`t`");
        view("other", "select length(s), s from t");
        view("unparsed", "select n, s from t cluster by n");
        assertThat(lake.rows("SELECT b, a FROM same")).containsExactly("é!|2");
        assertRefused("SELECT * FROM other", "view 'default.other' cannot be read", "length");
        assertRefused("SELECT * FROM unparsed", "view 'default.unparsed' cannot be read");
        assertThat(lake.rows("SHOW CREATE VIEW other").get(0)).contains("select length(s)");
        lake.rows("DROP VIEW other");
        assertThat(lake.rows("SELECT table_name FROM information_schema.views")).containsExactly("same", "unparsed");
    }

    @Test
    void aQuerySeesAllOfAnInsertOrNone() {
        lake.rows("CREATE TABLE t (n INT, part INT) ENGINE = hive PARTITION BY LIST (part) ()");
        CompletableFuture<Void> inserts = CompletableFuture.runAsync(() -> {
            try (Session writer = lake.warehouse.session()) {
                for (int n = 0; n < 6; n++) {
                    writer.execute("INSERT INTO t SELECT " + n + ", number + " + n + " FROM numbers('number' = '8')");
                }
            }
        });
        while (!inserts.isDone()) {
            assertThat(lake.rows("SELECT n FROM t GROUP BY n HAVING count(*) <> 8"))
                    .isEmpty();
        }
        inserts.join();
        assertThat(lake.rows("SELECT count(*) FROM t")).containsExactly("48");
    }

    @Test
    void anUnfinishedInsertsFilesAreHiddenAndKeepTheirFolderInPlace() throws IOException {
        lake.rows("CREATE TABLE t (n INT) ENGINE = hive PROPERTIES ('file_format' = 'text')");
        HiveName name = new HiveName(DatabaseName.of("default"), "t");
        LocalPlace home = new LocalPlace(catalog.hive().locations().root().resolve("t"));
        Runnable rename = () -> catalog.hive()
                .tables()
                .alter(name, old -> old.withName(new HiveName(name.database(), "u")), HiveTables.Alter.PLAIN);
        try (Reservation insert = catalog.lakeFolders()
                        .reserve(home, Reservation.Kind.ADD, () -> lake.data)
                        .orElseThrow();
                FileCache.Lease lease = catalog.storage().cache().lease(0, () -> {})) {
            Files.writeString(insert.path().resolve("part"), "1\n");
            insert.store(List.of("part"), lease);
            assertThat(home.path().resolve("part")).exists();
            assertThat(lake.rows("SELECT * FROM t")).isEmpty();
            assertThatThrownBy(rename::run).hasMessageContaining("An INSERT has unfinished files");
        }
        assertThat(home.path()).isEmptyDirectory();
        rename.run();
    }

    @Test
    void losesNoIcebergCommitInARace() {
        lake.rows("CREATE TABLE t (n INT) ENGINE = iceberg");
        IntStream.range(0, 3)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            try (Session session = lake.warehouse.session()) {
                                IntStream.range(0, 3)
                                        .forEach(i -> session.execute("INSERT INTO t VALUES (1)")
                                                .close());
                            }
                        },
                        work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(lake.rows("SELECT count(*) FROM t")).containsExactly("9");
    }

    @Test
    void keepsAnIcebergTableOutOfItsNeighboursFolder() {
        lake.rows("CREATE TABLE mine (n INT) ENGINE = iceberg");
        lake.rows("CREATE TABLE theirs ENGINE = iceberg AS SELECT 1 AS n");
        HiveTables tables = catalog.hive().tables();
        Map<String, String> theirs =
                tables.get(HiveName.of("default", "theirs")).parameters();
        tables.alter(HiveName.of("default", "mine"), table -> table.withParameters(theirs), HiveTables.Alter.PLAIN);
        assertRefused("SELECT * FROM mine", "outside");
    }

    @Test
    void keptPlansAndResultsFollowAnotherEnginesView() {
        lake.rows("CREATE DATABASE other");
        lake.rows("CREATE TABLE other.t (a BIGINT, b STRING, c STRING) UNIQUE KEY (a)");
        lake.rows("INSERT INTO other.t SELECT number, 'b', 'c' FROM numbers('number' = '500')");
        lake.rows("SET hot_copy = 'always'");
        view("t", "SELECT a, b FROM other.t");
        Prepared lookup = lake.session.prepare("SELECT b FROM t WHERE a = ?");
        for (String column : List.of("b", "c")) {
            catalog.hive().tables().drop(HiveName.of("default", "t"), false);
            view("t", "SELECT a, " + column + " FROM other.t");
            for (int run = 0; run < 2; run++) {
                assertThat(lake.rows("SELECT max(b) FROM t")).containsExactly(column);
                assertThat(lookup.execute(List.of(1)).toList()).containsExactly(List.of(column));
            }
        }
    }

    @Test
    void keepsABrokersKeysInACatalog() {
        try (S3Server s3 = new S3Server()) {
            String keys = s3.createCatalog("any", "s3://bucket").replaceFirst("(?s).*PROPERTIES", "");
            lake.rows(
                    "CREATE EXTERNAL TABLE t (n INT) ENGINE = broker PROPERTIES ('broker_name' = 'store', 'path' = 's3a://bucket/t/*') BROKER PROPERTIES "
                            + keys);
            lake.rows("INSERT INTO t VALUES (1)");
            lake.rows("INSERT OVERWRITE TABLE t SELECT n + 1 FROM t");
            assertThat(lake.rows("SELECT * FROM t")).containsExactly("2");
            assertThat(s3.keys()).hasSize(1);
            assertThat(catalog.hive().tables().get(HiveName.of("default", "t")).toString())
                    .doesNotContain("secret");
            for (String engine : List.of("hive", "iceberg")) {
                lake.rows(
                        "CREATE EXTERNAL TABLE %1$s ENGINE = %1$s PARTITION BY LIST (p) () PROPERTIES ('location' = '@store/%1$s') AS SELECT n, 'a b' AS p FROM t"
                                .formatted(engine));
                assertThat(lake.rows("SELECT * FROM " + engine)).containsExactly("2|a b");
            }
        }
    }

    private void write(String name, String content) {
        try {
            lake.write(name, content);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private StorageDescriptor storage(
            String folder, String columns, String input, String serde, Map<String, String> options) {
        List<HiveColumn> parsed = Splitter.on("; ")
                .splitToStream(columns)
                .map(column -> column.split(" ", 2))
                .map(parts -> new HiveColumn(parts[0], parts[1]))
                .toList();
        return new StorageDescriptor(
                parsed, "file:" + lake.root.resolve(folder), input, null, new SerDe(serde, options));
    }

    private void create(String name, StorageDescriptor storage, Map<String, String> parameters) {
        Map<String, String> all = new HashMap<>(parameters);
        all.put("EXTERNAL", "TRUE");
        catalog.hive()
                .tables()
                .create(new HiveTable(HiveName.of("default", name), storage, List.of(), all, Owner.NOBODY));
    }

    private void view(String name, String text) {
        catalog.hive()
                .tables()
                .create(new HiveTable(
                        0,
                        HiveName.of("default", name),
                        HiveTable.VIEW,
                        storage("", "a bigint; b string", TEXT, LAZY, Map.of()).withLocation(null),
                        List.of(),
                        Map.of(),
                        Owner.NOBODY,
                        HiveTable.Times.NONE,
                        new HiveTable.ViewText(text, text, false)));
    }
}
