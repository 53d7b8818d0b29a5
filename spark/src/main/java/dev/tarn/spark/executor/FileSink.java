package dev.tarn.spark.executor;

import dev.tarn.types.TarnException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.jdk.javaapi.CollectionConverters;

/** The data source that takes the key and the row of each {@link RowPlacer.Placed}, and hands them to a {@link Filing}. */
public final class FileSink implements TableProvider {
    private static final String HADOOP_PREFIX = "spark.hadoop.";

    @Override
    public boolean supportsExternalMetadata() {
        return true;
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        throw new UnsupportedOperationException("It can only be written");
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
        Filing filing = Parcel.unpack(Base64.getDecoder().decode(options.get(Filing.OPTION)), Filing.class);
        Shelves shelves = new Shelves(Objects.requireNonNull(options.get(Filing.CLUSTER_OPTION)), hadoopSettings());
        try {
            // Before the query has run.
            shelves.requireOpen(filing.folders());
        } catch (TarnException failure) {
            throw Parcel.carrying(failure);
        }
        return new Target(schema, new FilingWrite(filing, shelves));
    }

    private static Map<String, String> hadoopSettings() {
        Map<String, String> settings = new HashMap<>();
        CollectionConverters.asJava(SparkSession.active().conf().getAll()).forEach((name, value) -> {
            if (name.startsWith(HADOOP_PREFIX)) {
                settings.put(name.substring(HADOOP_PREFIX.length()), value);
            }
        });
        return settings;
    }

    @SuppressWarnings("deprecation") // Spark 4.0 has no other way to give the schema.
    private record Target(StructType schema, BatchWrite toBatch) implements SupportsWrite, WriteBuilder, Write {
        @Override
        public String name() {
            return "Tarn's files";
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_WRITE);
        }

        @Override
        public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
            return this;
        }

        @Override
        public Write build() {
            return this;
        }
    }
}
