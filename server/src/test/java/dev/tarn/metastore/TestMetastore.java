package dev.tarn.metastore;

import dev.tarn.cli.TestServer;
import dev.tarn.scenario.CatalogKind;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.BinaryColumnStatsData;
import org.apache.hadoop.hive.metastore.api.BooleanColumnStatsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DatabaseType;
import org.apache.hadoop.hive.metastore.api.DateColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Decimal;
import org.apache.hadoop.hive.metastore.api.DecimalColumnStatsData;
import org.apache.hadoop.hive.metastore.api.DoubleColumnStatsData;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.HiveObjectPrivilege;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.PrivilegeGrantInfo;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.SerdeType;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.StringColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.Timestamp;
import org.apache.hadoop.hive.metastore.api.TimestampColumnStatsData;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.jspecify.annotations.Nullable;

/** A server with its Thrift port open, Hive's generated client for it, and structs with every field filled. */
public final class TestMetastore implements AutoCloseable {
    public final TestServer server;
    public final ThriftHiveMetastore.Client client;

    public TestMetastore(CatalogKind kind, Path data, String... flags) throws TException {
        server = new TestServer(
                data,
                Stream.of(kind.flags(data), List.of("--metastore-port=0"), List.of(flags))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        client = connect();
    }

    public ThriftHiveMetastore.Client connect() throws TException {
        TSocket socket = new TSocket("127.0.0.1", server.metastorePort(), 60_000);
        socket.open();
        return new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
    }

    public Table get(String database, String table) throws TException {
        return client.get_table_req(new GetTableRequest(database, table)).getTable();
    }

    public static Database database(String name) {
        Database database = new Database(name, "Sales – all", "s3a://bucket/" + name, Map.of("Team", "a'b"));
        database.setCatalogName("hive");
        database.setOwnerName("analysts");
        database.setOwnerType(PrincipalType.GROUP);
        database.setType(DatabaseType.NATIVE);
        return database;
    }

    public static Table table(String database, String name) {
        List<FieldSchema> keys =
                List.of(new FieldSchema("day", "date", "When"), new FieldSchema("city", "string", null));
        Map<String, String> parameters =
                Map.of("EXTERNAL", "TRUE", "transient_lastDdlTime", "7", "Schema", "é".repeat(10_000));
        Table table = new Table(
                name,
                database,
                "etl",
                0,
                11,
                12,
                storage("hdfs://old:8020/" + name),
                keys,
                parameters,
                "as typed",
                "expanded",
                "EXTERNAL_TABLE");
        table.setCatName("hive");
        table.setWriteId(0);
        table.setOwnerType(PrincipalType.ROLE);
        table.setRewriteEnabled(true);
        return table;
    }

    public static Partition partition(Table table, String day, String city) {
        Partition partition = new Partition(
                List.of(day, city),
                table.getDbName(),
                table.getTableName(),
                0,
                13,
                storage("hdfs://old:8020/" + day),
                Map.of("transient_lastDdlTime", "8"));
        partition.setCatName("hive");
        partition.setWriteId(-1);
        return partition;
    }

    public static org.apache.hadoop.hive.metastore.api.Function function(String database) {
        List<ResourceUri> resources = List.of(
                new ResourceUri(ResourceType.JAR, "hdfs:/b.jar"), new ResourceUri(ResourceType.FILE, "hdfs:/a"));
        var function = new org.apache.hadoop.hive.metastore.api.Function(
                "f", database, "com.example.F", "etl", PrincipalType.USER, 0, FunctionType.JAVA, resources);
        function.setCatName("hive");
        return function;
    }

    /** One of each kind. Only the columns' names must exist. */
    public static List<ColumnStatisticsData> figures() {
        LongColumnStatsData longs = new LongColumnStatsData(1, 2);
        longs.setLowValue(Long.MIN_VALUE);
        longs.setBitVectors(new byte[] {0, -1});
        longs.setHistogram(new byte[] {3});
        DoubleColumnStatsData doubles = new DoubleColumnStatsData(3, 4);
        doubles.setHighValue(0.1);
        DecimalColumnStatsData decimals = new DecimalColumnStatsData(5, 6);
        decimals.setLowValue(new Decimal((short) 2, ByteBuffer.wrap(new byte[] {-100})));
        DateColumnStatsData dates = new DateColumnStatsData(7, 8);
        dates.setHighValue(new org.apache.hadoop.hive.metastore.api.Date(-5));
        TimestampColumnStatsData times = new TimestampColumnStatsData(9, 10);
        times.setLowValue(new Timestamp(1_700_000_000));
        return List.of(
                ColumnStatisticsData.longStats(longs),
                ColumnStatisticsData.doubleStats(doubles),
                ColumnStatisticsData.decimalStats(decimals),
                ColumnStatisticsData.dateStats(dates),
                ColumnStatisticsData.timestampStats(times),
                ColumnStatisticsData.booleanStats(new BooleanColumnStatsData(1, 2, 3)),
                ColumnStatisticsData.stringStats(new StringColumnStatsData(9, 4.5, 0, 2)),
                ColumnStatisticsData.binaryStats(new BinaryColumnStatsData(9, 4.5, 1)));
    }

    public static org.apache.hadoop.hive.metastore.api.ColumnStatistics statistics(
            Table table, @Nullable String partition, ColumnStatisticsData figures) {
        ColumnStatisticsDesc about =
                new ColumnStatisticsDesc(partition == null, table.getDbName(), table.getTableName());
        about.setCatName("hive");
        about.setPartName(partition);
        about.setLastAnalyzed(99);
        return new org.apache.hadoop.hive.metastore.api.ColumnStatistics(
                about, List.of(new ColumnStatisticsObj("id", "bigint", figures)));
    }

    public static HiveObjectPrivilege privilege(HiveObjectRef on, String holder, PrincipalType type, String privilege) {
        on.setCatName(on.isSetDbName() ? "hive" : null);
        return new HiveObjectPrivilege(
                on, holder, type, new PrivilegeGrantInfo(privilege, 21, "boss", PrincipalType.USER, true), null);
    }

    private static StorageDescriptor storage(String location) {
        SerDeInfo serde = new SerDeInfo("name", "com.example.SerDe", Map.of("field.delim", "\1", "line.delim", "\n"));
        serde.setDescription("Rows");
        serde.setSerializerClass("Out");
        serde.setDeserializerClass("In");
        serde.setSerdeType(SerdeType.SCHEMA_REGISTRY);
        List<FieldSchema> columns = List.of(
                new FieldSchema("id", "bigint", ""), new FieldSchema("a", "struct<X:int,y:array<string>>", "Nested"));
        StorageDescriptor storage = new StorageDescriptor(
                columns,
                location,
                "Input",
                "Output",
                true,
                4,
                serde,
                List.of("id", "a"),
                List.of(new Order("id", 0), new Order("a", 1)),
                Map.of("k", ""));
        storage.setSkewedInfo(new SkewedInfo(
                List.of("id", "a"),
                List.of(List.of("9", "x"), List.of("1", "y")),
                Map.of(List.of("9", "x"), location + "/9")));
        storage.setStoredAsSubDirectories(true);
        return storage;
    }

    @Override
    public void close() {
        server.close();
    }
}
