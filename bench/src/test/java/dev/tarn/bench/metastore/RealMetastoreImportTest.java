package dev.tarn.bench.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.bench.Postgres;
import dev.tarn.bench.RealMetastore;
import dev.tarn.metastore.ImportReport;
import dev.tarn.metastore.MetastoreImport;
import dev.tarn.metastore.MetastoreServer;
import dev.tarn.metastore.MetastoreSettings;
import dev.tarn.session.Warehouse;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.GetPrincipalsInRoleRequest;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.HiveObjectPrivilege;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.HiveObjectType;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.PrivilegeBag;
import org.apache.hadoop.hive.metastore.api.PrivilegeGrantInfo;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.apache.hadoop.hive.metastore.api.Role;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imports Hive's own metastore, and compares what the two then answer. */
@Tag("full")
class RealMetastoreImportTest {
    private static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    private static final List<FieldSchema> COLUMNS =
            List.of(new FieldSchema("id", "bigint", "Key"), new FieldSchema("tags", "array<string>", null));

    @Test
    void tarnAnswersAsHiveDid(@TempDir Path home, @TempDir Path data) throws Exception {
        MetastoreSettings settings = new MetastoreSettings("root", List.of(), 1, 1 << 20, -1, Duration.ZERO);
        try (Postgres postgres = new Postgres(PROJECT);
                RealMetastore real = new RealMetastore(PROJECT, home, postgres.createDatabase("hive"));
                Warehouse warehouse = Warehouse.open(data);
                MetastoreServer tarn = MetastoreServer.start(
                        warehouse, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), settings)) {
            ThriftHiveMetastore.Client hive = connect(real.port());
            fill(hive);
            ImportReport report = new ImportReport(place -> {});
            MetastoreImport.run(MetastoreImport.address("thrift://127.0.0.1:" + real.port()), warehouse.hive(), report);

            assertThat(report.problems()).isEmpty();
            assertThat(report.summary())
                    .startsWith(
                            "Copied 1 database, 1 table, 1 view, 350 partitions, 1 function, 1 column statistic, 1 role, ");
            List<Object> expected = contents(hive);
            List<Object> found = contents(connect(tarn.port()));
            assertThat(found).hasSameSizeAs(expected);
            for (int i = 0; i < found.size(); i++) {
                assertThat(found.get(i)).isEqualTo(expected.get(i));
            }
        }
    }

    private static void fill(ThriftHiveMetastore.Client client) throws TException {
        client.create_database(new Database("shop", "Sales", null, Map.of("team", "a")));
        List<FieldSchema> keys = List.of(new FieldSchema("city", "string", null), new FieldSchema("n", "int", null));
        client.create_table(new Table(
                "t",
                "shop",
                "etl",
                0,
                0,
                30,
                storage(),
                keys,
                Map.of("comment", "Orders"),
                null,
                null,
                "MANAGED_TABLE"));
        client.create_table(new Table(
                "v",
                "shop",
                "etl",
                0,
                0,
                0,
                storage(),
                List.of(),
                Map.of(),
                "SELECT *",
                "SELECT `id`",
                "VIRTUAL_VIEW"));
        client.add_partitions(IntStream.range(0, 350)
                .mapToObj(i -> new Partition(
                        List.of("a/b: " + i % 7, Integer.toString(i)),
                        "shop",
                        "t",
                        0,
                        0,
                        storage(),
                        Map.of("rows", "5")))
                .toList());
        ColumnStatisticsDesc about = new ColumnStatisticsDesc(false, "shop", "t");
        about.setPartName("city=a%2Fb%3A 1/n=1");
        LongColumnStatsData figures = new LongColumnStatsData(1, 2);
        figures.setHighValue(9);
        client.update_partition_column_statistics(new ColumnStatistics(
                about, List.of(new ColumnStatisticsObj("id", "bigint", ColumnStatisticsData.longStats(figures)))));
        List<ResourceUri> jar = List.of(new ResourceUri(ResourceType.JAR, "file:/f.jar"));
        client.create_function(
                new Function("f", "shop", "com.example.F", "etl", PrincipalType.USER, 0, FunctionType.JAVA, jar));
        client.create_role(new Role("readers", 0, "etl"));
        client.grant_role("readers", "u", PrincipalType.USER, "etl", PrincipalType.USER, true);
        PrivilegeGrantInfo select = new PrivilegeGrantInfo("SELECT", 0, "etl", PrincipalType.USER, false);
        client.grant_privileges(new PrivilegeBag(
                List.of(new HiveObjectPrivilege(object(), "readers", PrincipalType.ROLE, select, "SQL"))));
    }

    private static List<Object> contents(ThriftHiveMetastore.Client client) throws TException {
        List<Object> contents = new ArrayList<>();
        // Ids are each metastore's own.
        for (String name : client.get_all_tables("shop")) {
            Table table =
                    client.get_table_req(new GetTableRequest("shop", name)).getTable();
            table.unsetId();
            contents.add(table);
        }
        contents.addAll(client.get_partitions_by_filter("shop", "t", "n >= 290 and city <> 'a/b: 3'", (short) -1));
        contents.add(client.get_database("shop"));
        contents.add(client.get_partition_names("shop", "t", (short) -1));
        contents.add(client.get_partition_column_statistics("shop", "t", "city=a%2Fb%3A 1/n=1", "id")
                .getStatsObj());
        contents.add(client.get_function("shop", "f"));
        contents.add(client.get_principals_in_role(new GetPrincipalsInRoleRequest("readers")));
        contents.add(client.list_privileges("readers", PrincipalType.ROLE, object()));
        return contents;
    }

    private static HiveObjectRef object() {
        return new HiveObjectRef(HiveObjectType.TABLE, "shop", "t", null, null);
    }

    private static StorageDescriptor storage() {
        SerDeInfo serde = new SerDeInfo("rows", "com.example.SerDe", Map.of("field.delim", ","));
        return new StorageDescriptor(
                COLUMNS, null, "In", "Out", false, 4, serde, List.of("id"), List.of(new Order("id", 1)), Map.of());
    }

    private static ThriftHiveMetastore.Client connect(int port) throws TException {
        TSocket socket = new TSocket("127.0.0.1", port);
        socket.open();
        return new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
    }
}
