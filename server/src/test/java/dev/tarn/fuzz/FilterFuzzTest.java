package dev.tarn.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.Selection;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** Mutations of the metastore's partition filters. Some also go through its port, which must give the same answer. */
class FilterFuzzTest extends Fuzzer {
    private static final List<String> FILTERS = List.of(
            "n = 7",
            "9 <= `N`",
            "n < 0 or s = \"bx'y\"",
            "n != 1 AND n <> 7 and (s = 'b' or d < 2024-01-01)",
            "n not between -2 and 9",
            "(n) in (10, -3)",
            "(s not in ('a', \"北京\"))",
            "struct(s, n) in (const struct('a', 7), const struct('b', 9))",
            "d > date '2024-1-9' and d <= \"2024-02-01\"",
            "t >= timestamp '2024-01-01 10:00:00.5' or t = 2024-01-09 00:00:00",
            "s like \"b.*\"",
            "s like '%a!_'");

    @Override
    protected int allInputs() {
        return 350_000;
    }

    @Override
    protected List<String> stages() {
        return List.of("parsed", "answered", "through the port");
    }

    @Override
    protected void fuzz(int inputs) throws TException {
        try (TSocket socket = new TSocket("127.0.0.1", server.metastorePort(), 60_000)) {
            socket.open();
            ThriftHiveMetastore.Client client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
            createTable(client);
            while (campaign.inputs() < inputs) {
                String filter = filter(0);
                boolean throughPort = noise.oneIn(50);
                campaign.attempt(filter, () -> {
                    OptionalInt count = count(filter);
                    if (throughPort) {
                        assertThat(count(filter, client)).isEqualTo(count);
                        campaign.reached("through the port");
                    }
                });
            }
        }
    }

    private String filter(int depth) {
        String filter = noise.pick(FILTERS);
        if (depth < 4 && noise.oneIn(4)) {
            return "(" + filter(depth + 1) + noise.pick(List.of(") and ", ") or ")) + filter;
        }
        do {
            filter = noise.mutate(filter, noise.pick(FILTERS));
        } while (noise.oneIn(4));
        return filter;
    }

    /** Empty for a filter that is refused. */
    private OptionalInt count(String filter) {
        try {
            int count = server.warehouse()
                    .hive()
                    .partitions()
                    .list(HiveName.of("default", "t"), new Selection.Filter(filter), -1)
                    .size();
            campaign.reached("parsed");
            campaign.reached("answered");
            return OptionalInt.of(count);
        } catch (HiveException refusal) {
            if (!refusal.reason().startsWith("Error parsing")) {
                campaign.reached("parsed");
            }
            return OptionalInt.empty();
        }
    }

    private static OptionalInt count(String filter, ThriftHiveMetastore.Client client) throws TException {
        try {
            return OptionalInt.of(client.get_num_partitions_by_filter("default", "t", filter));
        } catch (MetaException refusal) {
            return OptionalInt.empty();
        }
    }

    private static void createTable(ThriftHiveMetastore.Client client) throws TException {
        Table table = new Table();
        table.setDbName("default");
        table.setTableName("t");
        table.setSd(new StorageDescriptor());
        table.getSd().addToCols(new FieldSchema("id", "int", ""));
        table.getSd().setSerdeInfo(new SerDeInfo());
        for (String key : List.of("s string", "n int", "d date", "t timestamp")) {
            table.addToPartitionKeys(new FieldSchema(key.substring(0, 1), key.substring(2), ""));
        }
        client.create_table(table);
        client.append_partition("default", "t", List.of("a", "007", "2024-01-09", "2024-01-09 00:00:00"));
        client.append_partition("default", "t", List.of("bx'y", "-3", "2023-12-31", "2024-01-01 10:00:00.5"));
    }
}
