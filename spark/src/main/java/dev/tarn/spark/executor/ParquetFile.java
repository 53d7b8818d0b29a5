package dev.tarn.spark.executor;

import dev.tarn.formats.RowWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes Parquet with the library that Spark has. Spark's own writer gives the elements of a list no field id. */
final class ParquetFile implements RowWriter {
    /** As in the engine's files. */
    private static final int ROW_GROUP_ROWS = 122_880;

    private static final int ROWS_PER_SIZE_CHECK = 100;

    private final ParquetWriter<IntFunction<@Nullable Object>> writer;
    private final long maxBytes;
    private long rows;

    /** @param codec its name in Parquet, in any letter case */
    ParquetFile(Path path, List<ParquetColumn> columns, String codec, long maxBytes) throws IOException {
        this.maxBytes = maxBytes;
        this.writer = new Builder(path, columns)
                .withConf(new Configuration(false))
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withCompressionCodec(CompressionCodecName.fromConf(codec))
                .withRowGroupRowCountLimit(ROW_GROUP_ROWS)
                .build();
    }

    @Override
    public boolean add(IntFunction<@Nullable Object> row) throws IOException {
        if (rows > 0 && rows % ROWS_PER_SIZE_CHECK == 0 && writer.getDataSize() >= maxBytes) {
            return false;
        }
        writer.write(row);
        rows++;
        return true;
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    private static final class Builder extends ParquetWriter.Builder<IntFunction<@Nullable Object>, Builder> {
        private final List<ParquetColumn> columns;

        Builder(Path path, List<ParquetColumn> columns) {
            super(new LocalOutputFile(path));
            this.columns = columns;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract all the same.
        protected WriteSupport<IntFunction<@Nullable Object>> getWriteSupport(Configuration unused) {
            return new Records(columns);
        }
    }

    private static final class Records extends WriteSupport<IntFunction<@Nullable Object>> {
        private final List<ParquetColumn> columns;
        private @Nullable RecordConsumer consumer;

        Records(List<ParquetColumn> columns) {
            this.columns = columns;
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract all the same.
        public WriteContext init(Configuration unused) {
            return new WriteContext(new MessageType("tarn", ParquetColumn.types(columns)), Map.of());
        }

        @Override
        public void prepareForWrite(RecordConsumer next) {
            consumer = next;
        }

        @Override
        public void write(IntFunction<@Nullable Object> row) {
            RecordConsumer out = Objects.requireNonNull(consumer);
            out.startMessage();
            ParquetColumn.writeAll(columns, row, out);
            out.endMessage();
        }
    }
}
