package dev.tarn.metastore;

import static dev.tarn.metastore.TestMetastore.partition;
import static dev.tarn.metastore.TestMetastore.privilege;
import static dev.tarn.metastore.TestMetastore.statistics;
import static dev.tarn.metastore.TestMetastore.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.scenario.CatalogKind;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AggrStats;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.HiveObjectPrivilege;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.HiveObjectType;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchLockException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.PrivilegeBag;
import org.apache.hadoop.hive.metastore.api.Role;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.UnknownDBException;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(CatalogKind.class)
class MetastoreTest {
    private static final short ALL = -1;
    private static final String OWN = "CREATE TABLE shop.Own (id BIGINT) DUPLICATE KEY (id) COMMENT 'Ours'";

    @Parameter
    CatalogKind kind;

    private TestMetastore metastore;
    private ThriftHiveMetastore.Client client;

    @BeforeEach
    void start(@TempDir Path data) throws TException {
        try (Warehouse warehouse = Warehouse.open(data, kind.settings(data));
                Session session = warehouse.session()) {
            session.execute("CREATE USER spark");
        }
        metastore = new TestMetastore(kind, data, "--metastore-max-partitions=3", "--metastore-user=spark");
        client = metastore.client;
        client.create_database(TestMetastore.database("shop"));
    }

    @AfterEach
    void stop() {
        metastore.close();
    }

    @Test
    void everythingComesBackAsItWentIn() throws TException {
        Database database = client.get_database("@hive#SHOP");
        assertThat(database.getCreateTime()).isPositive();
        database.unsetCreateTime();
        assertThat(database).isEqualTo(TestMetastore.database("shop"));

        Table table = table("shop", "t");
        client.create_table(table);
        Table stored = metastore.get("Shop", "T");
        table.setCreateTime(stored.getCreateTime());
        table.setId(stored.getId());
        assertThat(stored).isEqualTo(table);

        List<Partition> partitions =
                List.of(partition(table, "2024-01-01", "a/b=c%é"), partition(table, "2024-01-02", ""));
        partitions.get(1).getSd().setCols(List.of(new FieldSchema("id", "int", null)));
        client.add_partitions(partitions);
        List<Partition> found = client.get_partitions("shop", "t", ALL);
        found.forEach(partition -> partition.setCreateTime(0));
        assertThat(found).isEqualTo(partitions);
        String name = "day=2024-01-01/city=a%2Fb%3Dc%25é";
        assertThat(client.get_partition_names("shop", "t", ALL))
                .containsExactly(name, "day=2024-01-02/city=__HIVE_DEFAULT_PARTITION__");

        for (ColumnStatisticsData figures : TestMetastore.figures()) {
            client.update_table_column_statistics(statistics(table, null, figures));
            client.update_partition_column_statistics(statistics(table, name, figures));
            assertThat(client.get_table_column_statistics("shop", "t", "ID"))
                    .isEqualTo(statistics(table, null, figures));
            assertThat(client.get_partition_column_statistics("shop", "t", name, "id"))
                    .isEqualTo(statistics(table, name, figures));
        }

        client.create_function(TestMetastore.function("shop"));
        var function = client.get_function("shop", "F");
        function.setCreateTime(0);
        assertThat(function).isEqualTo(TestMetastore.function("shop"));
    }

    @Test
    void statisticsAreMergedAndGoWithTheirColumn() throws TException {
        Table table = table("shop", "t");
        client.create_table(table);
        client.add_partitions(List.of(partition(table, "1", "a"), partition(table, "2", "b")));
        List<String> names = client.get_partition_names("shop", "t", ALL);
        client.update_partition_column_statistics(statistics(table, names.get(0), longs(1, 5, 2)));
        SetPartitionsStatsRequest more = new SetPartitionsStatsRequest(List.of(
                statistics(table, names.get(0), longs(-1, 3, 1)), statistics(table, names.get(1), longs(4, 9, 4))));
        more.setNeedMerge(true);
        client.set_aggr_stats_for(more);
        PartitionsStatsRequest request = new PartitionsStatsRequest("shop", "t", List.of("id"), names);
        assertThat(client.get_aggr_stats_for(request))
                .isEqualTo(new AggrStats(List.of(new ColumnStatisticsObj("id", "bigint", longs(-1, 9, 7))), 2));

        table.getSd().getCols().get(0).setType("string");
        client.alter_table("shop", "t", table);
        assertThat(client.get_partitions_statistics_req(request).getPartStats()).isEmpty();
    }

    @Test
    void refusalsAreHivesExceptions() throws TException {
        Table table = table("shop", "t");
        client.create_table(table);
        client.add_partitions(Stream.of("a", "b", "c", "d")
                .map(city -> partition(table, "2024-01-01", city))
                .toList());

        assertThrows(NoSuchObjectException.class, "shop.none", () -> metastore.get("shop", "none"));
        assertThrows(AlreadyExistsException.class, "shop.t", () -> client.create_table(table));
        assertThrows(InvalidObjectException.class, "nowhere", () -> client.create_table(table("nowhere", "t")));
        assertThrows(
                InvalidObjectException.class,
                "information_schema",
                () -> client.create_database(TestMetastore.database("information_schema")));
        assertThrows(InvalidOperationException.class, "shop.none", () -> client.alter_table("shop", "none", table));
        assertThrows(InvalidOperationException.class, "not empty", () -> client.drop_database("shop", true, false));
        assertThrows(UnknownDBException.class, "nowhere", () -> client.get_fields("nowhere", "t"));
        assertThrows(NoSuchLockException.class, "Lock 5", () -> client.check_lock(new CheckLockRequest(5)));
        assertThrows(MetaException.class, "exceeds limit (=3)", () -> client.get_partitions("shop", "t", ALL));
        assertThrows(TApplicationException.class, "Invalid method name", () -> client.get_open_txns());
        assertThat(client.get_partitions_by_filter("shop", "t", "city > 'a'", ALL))
                .hasSize(3);
        assertThat(client.get_partition_names("shop", "none", ALL)).isEmpty();
    }

    @Test
    void tarnsOwnTablesAreShownToReadersAndNeverChanged() throws TException {
        metastore.server.sql(OWN, "INSERT INTO shop.own VALUES (1)", "CREATE VIEW shop.v AS SELECT 1");
        assertThat(client.get_all_tables("shop")).isEmpty();
        assertThrows(NoSuchObjectException.class, "shop.own", () -> metastore.get("shop", "own"));

        metastore.server.sql("GRANT SELECT_PRIV ON shop.* TO spark");
        assertThat(client.get_table_names_by_filter(
                        "shop", "hive_filter_field_params__table_type like \"ICEBERG\"", ALL))
                .containsExactly("own");
        GetTablesRequest listing = new GetTablesRequest("shop");
        listing.setTblNames(List.of("own", "v"));
        assertThat(client.get_table_objects_by_name_req(listing).getTables())
                .singleElement()
                .satisfies(outline ->
                        assertThat(outline.getParameters()).containsOnlyKeys("table_type", "EXTERNAL", "comment"));
        Table own = metastore.get("shop", "own");
        assertThat(own.getSd().getCols()).containsExactly(new FieldSchema("id", "bigint", null));
        assertThat(Path.of(own.getParameters().get("metadata_location").replaceFirst("^file:", "")))
                .exists();

        client.create_table(table("shop", "t"));
        HiveObjectRef object = new HiveObjectRef(HiveObjectType.TABLE, "shop", "own", null, null);
        List<ThrowingCallable> changes = List.of(
                () -> client.alter_table("shop", "own", own),
                () -> client.drop_table("shop", "own", true),
                () -> client.drop_table("shop", "v", true),
                () -> client.truncate_table("shop", "own", null),
                () -> client.add_partition(partition(own, "1", "a")),
                () -> client.drop_partition("shop", "own", List.of("own"), true),
                () -> client.update_table_column_statistics(statistics(own, null, longs(1, 1, 1))),
                () -> client.grant_privileges(
                        new PrivilegeBag(List.of(privilege(object, "a", PrincipalType.USER, "SELECT")))),
                () -> client.drop_database("shop", true, true));
        changes.forEach(change -> assertThrows(TException.class, "Tarn's own", change));
        assertThrows(AlreadyExistsException.class, "shop.own", () -> client.create_table(table("shop", "own")));
        assertThrows(
                InvalidOperationException.class,
                "already exists",
                () -> client.alter_table("shop", "t", table("shop", "own")));
        assertThatThrownBy(() -> metastore.server.sql(OWN.replace("Own", "T"))).hasMessageContaining("already exists");
        assertThat(metastore.server.sql("SHOW TABLES FROM shop"))
                .containsExactly(List.of("Own"), List.of("t"), List.of("v"));
        assertThat(metastore.server.sql("SELECT * FROM shop.own")).containsExactly(List.of(1L));
    }

    @Test
    void rolesAndPrivilegesAreKeptAndGiveNothingInTarn() throws TException {
        Table table = table("shop", "t");
        client.create_table(table);
        client.add_partition(partition(table, "1", "a"));
        metastore.server.sql("CREATE ROLE readers", "GRANT 'readers' TO spark");
        List<List<List<Object>>> before = accounts();

        client.create_role(new Role("readers", 0, "boss"));
        client.grant_role("admin", "spark@%", PrincipalType.USER, "boss", PrincipalType.USER, true);
        client.grant_role("readers", "admin", PrincipalType.ROLE, "boss", PrincipalType.USER, false);
        List<HiveObjectPrivilege> granted = List.of(
                privilege(
                        new HiveObjectRef(HiveObjectType.GLOBAL, null, null, null, null),
                        "spark@%",
                        PrincipalType.USER,
                        "ADMIN"),
                privilege(
                        new HiveObjectRef(HiveObjectType.DATABASE, "shop", null, null, null),
                        "readers",
                        PrincipalType.ROLE,
                        "DROP"),
                privilege(
                        new HiveObjectRef(HiveObjectType.TABLE, "shop", "t", null, null),
                        "readers",
                        PrincipalType.ROLE,
                        "SELECT"),
                privilege(
                        new HiveObjectRef(HiveObjectType.COLUMN, "shop", "t", null, "id"),
                        "g",
                        PrincipalType.GROUP,
                        "Update"),
                privilege(
                        new HiveObjectRef(HiveObjectType.PARTITION, "shop", "t", List.of("1", "a"), null),
                        "u",
                        PrincipalType.USER,
                        "ALL"),
                privilege(
                        new HiveObjectRef(HiveObjectType.COLUMN, "shop", "t", List.of("1", "a"), "id"),
                        "u",
                        PrincipalType.USER,
                        "ALL"));
        client.grant_privileges(new PrivilegeBag(granted));
        assertThat(client.list_privileges(null, null, new HiveObjectRef())).isEqualTo(granted);
        assertThat(client.get_privilege_set(granted.get(2).getHiveObject(), "spark@%", List.of())
                        .getRolePrivileges()
                        .get("readers"))
                .containsExactly(granted.get(2).getGrantInfo());
        assertThrows(
                MetaException.class,
                "member of itself",
                () -> client.grant_role("admin", "readers", PrincipalType.ROLE, null, null, false));
        assertThrows(
                MetaException.class,
                "operator does not exist",
                () -> client.revoke_role("operator", "root@%", PrincipalType.USER));
        assertThrows(
                MetaException.class,
                "does not hold",
                () -> client.revoke_privileges(new PrivilegeBag(
                        List.of(privilege(granted.get(0).getHiveObject(), "admin", PrincipalType.ROLE, "ADMIN")))));
        assertThat(accounts()).isEqualTo(before);

        client.drop_role("readers");
        client.revoke_privileges(new PrivilegeBag(granted.subList(0, 1)));
        client.drop_table("shop", "t", true);
        assertThat(client.list_privileges(null, null, new HiveObjectRef())).isEmpty();
        assertThat(client.get_role_names()).containsExactly("admin", "public");
        assertThat(accounts()).isEqualTo(before);
    }

    private List<List<List<Object>>> accounts() {
        return List.of(metastore.server.sql("SHOW ALL GRANTS"), metastore.server.sql("SHOW ROLES"));
    }

    private static ColumnStatisticsData longs(long low, long high, long nulls) {
        LongColumnStatsData figures = new LongColumnStatsData(nulls, 3);
        figures.setLowValue(low);
        figures.setHighValue(high);
        return ColumnStatisticsData.longStats(figures);
    }

    private static void assertThrows(Class<? extends TException> type, String words, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(type).hasMessageContaining(words);
    }
}
