package dev.tarn.bench;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializer;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TSocket;

/** One Thrift connection, and on it a managed Parquet table of ten columns with a hundred partitions a day. */
final class MetastoreClient implements AutoCloseable {
    static final int BATCH = 1_000;
    private static final int PER_DAY = 100;
    private static final short ALL = -1;
    private static final String DATABASE = "default";
    private static final String TABLE = "events";
    private static final String PARQUET = "org.apache.hadoop.hive.ql.io.parquet.";
    private static final int MOST_BYTES = 1 << 30;

    private final TSocket socket;
    private final ThriftHiveMetastore.Client client;
    private int partitions;
    private byte[] saved = {};
    private int savedPartitions;

    MetastoreClient(int port) throws TException {
        socket = new TSocket(
                TConfiguration.custom().setMaxMessageSize(MOST_BYTES).build(), "127.0.0.1", port);
        socket.open();
        client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
        List<FieldSchema> keys = List.of(new FieldSchema("day", "string", null), new FieldSchema("shop", "int", null));
        client.create_table(
                new Table(TABLE, DATABASE, "bench", 0, 0, 0, storage(), keys, Map.of(), null, null, "MANAGED_TABLE"));
    }

    int partitions() {
        return partitions;
    }

    Table table() throws TException {
        return client.get_table_req(new GetTableRequest(DATABASE, TABLE)).getTable();
    }

    /** Adds the next thousand, with their directories, and gives the milliseconds of the call. */
    double addBatch() throws Exception {
        List<Partition> batch = IntStream.range(partitions, partitions + BATCH)
                .mapToObj(i -> new Partition(
                        List.of(day(i / PER_DAY), Integer.toString(i % PER_DAY)),
                        DATABASE,
                        TABLE,
                        0,
                        0,
                        storage(),
                        Map.of()))
                .toList();
        AddPartitionsRequest request = new AddPartitionsRequest(DATABASE, TABLE, batch, false);
        request.setNeedResult(false);
        partitions += BATCH;
        return Race.millis(() -> client.add_partitions_req(request));
    }

    /** Alters the table, after which Tarn must read its partitions in full again. */
    void touch() throws TException {
        Table table = table();
        table.putToParameters("touched", Long.toString(System.nanoTime()));
        client.alter_table(DATABASE, TABLE, table);
    }

    List<Partition> all() throws TException {
        return client.get_partitions(DATABASE, TABLE, ALL);
    }

    /** The client's own share of {@link #all}: it decodes a reply that is in memory, and asks the server nothing. */
    List<Partition> decodeAll() throws TException {
        ThriftHiveMetastore.get_partitions_result reply = new ThriftHiveMetastore.get_partitions_result();
        if (savedPartitions != partitions) {
            reply.setSuccess(all());
            saved = new TSerializer().serialize(reply);
            savedPartitions = partitions;
        }
        // Through the same streams as a socket's.
        reply.read(new TBinaryProtocol(new TIOStreamTransport(
                socket.getConfiguration(), new BufferedInputStream(new ByteArrayInputStream(saved)))));
        return reply.getSuccess();
    }

    List<String> names() throws TException {
        return client.get_partition_names(DATABASE, TABLE, ALL);
    }

    /** So many days' partitions, from one that the seed picks. */
    List<Partition> days(int seed, int count) throws TException {
        int first = seed % (partitions / PER_DAY - count + 1);
        String filter = count == 1 ? "day = \"%s\"" : "day >= \"%s\" and day < \"%s\"";
        return client.get_partitions_by_filter(DATABASE, TABLE, filter.formatted(day(first), day(first + count)), ALL);
    }

    List<Partition> one(int seed) throws TException {
        String filter = "day = \"%s\" and shop = %d".formatted(day(seed % (partitions / PER_DAY)), seed % PER_DAY);
        return client.get_partitions_by_filter(DATABASE, TABLE, filter, ALL);
    }

    @Override
    public void close() {
        socket.close();
    }

    private static String day(int number) {
        return LocalDate.of(2020, 1, 1).plusDays(number).toString();
    }

    private static StorageDescriptor storage() {
        List<FieldSchema> columns = IntStream.range(0, 10)
                .mapToObj(i -> new FieldSchema("column_" + i, i % 2 == 0 ? "bigint" : "string", null))
                .toList();
        SerDeInfo serde = new SerDeInfo(null, PARQUET + "serde.ParquetHiveSerDe", Map.of("serialization.format", "1"));
        return new StorageDescriptor(
                columns,
                null,
                PARQUET + "MapredParquetInputFormat",
                PARQUET + "MapredParquetOutputFormat",
                false,
                -1,
                serde,
                List.of(),
                List.of(),
                Map.of());
    }
}
