package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.metastore.TestMetastore;
import dev.tarn.scenario.CatalogKind;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.api.CreateCatalogRequest;
import org.apache.hadoop.hive.metastore.api.GetCatalogRequest;
import org.apache.hadoop.hive.metastore.api.GetPrincipalsInRoleRequest;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.HiveObjectType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.PrivilegeBag;
import org.apache.hadoop.hive.metastore.api.Role;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ImportMetastoreTest {
    private static final short ALL = -1;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @EnumSource
    void copiesEverythingAndGoesOnWhereItStopped(CatalogKind kind, @TempDir Path from, @TempDir Path to)
            throws TException {
        try (TestMetastore source = new TestMetastore(CatalogKind.SQLITE, from)) {
            Table table = fill(source.client);
            String url = "thrift://127.0.0.1:" + source.server.metastorePort();
            assertThat(run(kind, to, url)).isZero();
            assertThat(out)
                    .hasToString(
                            "Copied 1 catalog, 1 database, 1 table, 700 partitions, 1 function, 1 column statistic, 1 role, 1 privilege.\n");
            assertThat(err.toString()).startsWith("Database 2 of 3, table 1 of 1: shop.t");

            source.client.add_partition(TestMetastore.partition(table, "2025-01-01", "new"));
            source.server.sql("CREATE TABLE shop.own (id INT)");
            assertThat(run(kind, to, url)).isOne();
            assertThat(out.toString()).endsWith("Copied 1 partition.\n");
            assertThat(err.toString()).contains("Left out table shop.own: It is one of that Tarn's own tables");

            try (TestMetastore target = new TestMetastore(kind, to)) {
                assertThat(contents(target)).isEqualTo(contents(source));
            }
        }
    }

    @Test
    void saysWhatIsWrongWithTheAddress(@TempDir Path data) {
        assertThat(run(CatalogKind.SQLITE, data, "host:9083")).isOne();
        assertThat(err.toString()).contains("such as thrift://host:9083");
        assertThat(data).isEmptyDirectory();
    }

    private static Table fill(ThriftHiveMetastore.Client client) throws TException {
        client.create_catalog(new CreateCatalogRequest(new Catalog("other", "s3a://bucket/other")));
        client.create_database(TestMetastore.database("shop"));
        Table table = TestMetastore.table("shop", "t");
        client.create_table(table);
        client.add_partitions(IntStream.range(0, 700)
                .mapToObj(i -> TestMetastore.partition(table, "2024-01-01", "c" + i))
                .toList());
        client.update_partition_column_statistics(TestMetastore.statistics(
                table, "day=2024-01-01/city=c5", TestMetastore.figures().get(0)));
        client.create_function(TestMetastore.function("shop"));
        client.create_role(new Role("readers", 0, "boss"));
        client.grant_role("readers", "u", PrincipalType.USER, "boss", PrincipalType.USER, true);
        HiveObjectRef object = new HiveObjectRef(HiveObjectType.TABLE, "shop", "t", null, null);
        client.grant_privileges(
                new PrivilegeBag(List.of(TestMetastore.privilege(object, "readers", PrincipalType.ROLE, "SELECT"))));
        return table;
    }

    private static List<Object> contents(TestMetastore metastore) throws TException {
        ThriftHiveMetastore.Client client = metastore.client;
        return List.of(
                client.get_catalog(new GetCatalogRequest("other")),
                client.get_database("shop"),
                metastore.get("shop", "t"),
                client.get_partitions("shop", "t", ALL),
                client.get_partition_column_statistics("shop", "t", "day=2024-01-01/city=c5", "id")
                        .getStatsObj(),
                client.get_all_functions(),
                client.list_roles("u", PrincipalType.USER).get(1),
                client.get_principals_in_role(new GetPrincipalsInRoleRequest("readers")),
                client.list_privileges(null, null, new HiveObjectRef()));
    }

    private int run(CatalogKind kind, Path data, String url) {
        Terminal terminal = new Terminal(InputStream.nullInputStream(), out, new PrintWriter(err, true), false, false);
        return Main.run(
                terminal,
                Stream.concat(Stream.of("import-metastore", url, "--data=" + data), kind.flags(data).stream())
                        .toArray(String[]::new));
    }
}
