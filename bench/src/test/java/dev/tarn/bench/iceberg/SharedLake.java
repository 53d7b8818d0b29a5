package dev.tarn.bench.iceberg;

import com.google.common.collect.Lists;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;

/** A folder that both Tarn and Iceberg's own Hadoop catalog work in. To Tarn it is the catalog {@code lake}. */
final class SharedLake implements AutoCloseable {
    private final Path root;
    private final Warehouse warehouse;
    private final Session session;
    private final HadoopTables tables = new HadoopTables(new Configuration());

    SharedLake(Path directory) {
        root = directory.resolve("lake");
        warehouse = Warehouse.open(directory.resolve("warehouse"));
        session = warehouse.session();
        sql("CREATE CATALOG lake PROPERTIES ('type' = 'filesystem', 'path' = '" + root + "')");
    }

    List<List<Object>> sql(String sql) {
        try (Result result = session.execute(sql)) {
            return result.toList();
        }
    }

    Table create(String name, Schema schema, PartitionSpec spec, int format) {
        return tables.create(
                schema, spec, Map.of("format-version", Integer.toString(format)), "file:" + root.resolve(name));
    }

    Table load(String name) {
        return tables.load(root.resolve(name).toString());
    }

    /** The rows that Iceberg's reader finds. */
    List<Record> read(String name, Expression filter) {
        try (CloseableIterable<Record> rows =
                IcebergGenerics.read(load(name)).where(filter).build()) {
            return Lists.newArrayList(rows);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        session.close();
        warehouse.close();
    }
}
