package dev.tarn.formats;

import com.google.common.io.CountingOutputStream;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.tarn.types.Field;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Writes Arrow's IPC file format. It takes only the metadata classes from Arrow's library, whose vectors would need
 * {@code --add-opens} in every program that embeds Tarn.
 */
final class ArrowWriter implements RowWriter {
    static final String MAGIC = "ARROW1";
    static final int CONTINUATION = -1;

    private static final int ALIGNMENT = 8;
    private static final int BATCH_ROWS = 1 << 16;
    private static final int BATCH_BYTES = 16 << 20;

    private record Batch(long offset, int metadataBytes, long bodyBytes) {}

    private final CountingOutputStream file;
    private final List<Field> fields;
    private final List<Batch> batches = new ArrayList<>();
    private List<ArrowColumn> columns;
    private int rowCount;

    /** The fields have their {@link ArrowColumn#stored} types. */
    ArrowWriter(Path path, List<Field> fields) throws IOException {
        this.fields = fields;
        columns = emptyColumns();
        file = new CountingOutputStream(new BufferedOutputStream(Files.newOutputStream(path)));
        writeAligned(MAGIC.getBytes(StandardCharsets.US_ASCII));
        FlatBufferBuilder out = new FlatBufferBuilder();
        writeMessage(out, MessageHeader.Schema, schema(out), 0);
    }

    private List<ArrowColumn> emptyColumns() {
        return fields.stream().map(field -> new ArrowColumn(field.type())).toList();
    }

    @Override
    public boolean add(IntFunction<@Nullable Object> row) throws IOException {
        long bytes = 0;
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).add(row.apply(i));
            bytes += columns.get(i).bytes();
        }
        if (++rowCount == BATCH_ROWS || bytes >= BATCH_BYTES) {
            writeBatch();
        }
        return true;
    }

    // A FlatBuffers vector is built from its end.
    private void writeBatch() throws IOException {
        List<byte[]> buffers =
                columns.stream().flatMap(column -> column.buffers().stream()).toList();
        long bodyBytes =
                buffers.stream().mapToLong(buffer -> aligned(buffer.length)).sum();
        FlatBufferBuilder out = new FlatBufferBuilder();
        RecordBatch.startNodesVector(out, columns.size());
        for (int i = columns.size() - 1; i >= 0; i--) {
            FieldNode.createFieldNode(out, rowCount, columns.get(i).nulls());
        }
        int nodes = out.endVector();
        RecordBatch.startBuffersVector(out, buffers.size());
        long offset = bodyBytes;
        for (int i = buffers.size() - 1; i >= 0; i--) {
            offset -= aligned(buffers.get(i).length);
            Buffer.createBuffer(out, offset, buffers.get(i).length);
        }
        int header = RecordBatch.createRecordBatch(out, rowCount, nodes, out.endVector(), 0, 0);
        long start = file.getCount();
        writeMessage(out, MessageHeader.RecordBatch, header, bodyBytes);
        batches.add(new Batch(start, (int) (file.getCount() - start), bodyBytes));
        for (byte[] buffer : buffers) {
            writeAligned(buffer);
        }
        columns = emptyColumns();
        rowCount = 0;
    }

    private int schema(FlatBufferBuilder out) {
        int[] described = fields.stream()
                .mapToInt(field -> ArrowColumn.describe(out, field.name(), field.type()))
                .toArray();
        return Schema.createSchema(out, Endianness.Little, Schema.createFieldsVector(out, described), 0, 0);
    }

    private void writeMessage(FlatBufferBuilder out, byte kind, int header, long bodyBytes) throws IOException {
        out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, bodyBytes, 0));
        byte[] metadata = out.sizedByteArray();
        writeInt(CONTINUATION);
        writeInt(aligned(metadata.length));
        writeAligned(metadata);
    }

    private void writeFooter() throws IOException {
        FlatBufferBuilder out = new FlatBufferBuilder();
        int schema = schema(out);
        Footer.startDictionariesVector(out, 0);
        int dictionaries = out.endVector();
        Footer.startRecordBatchesVector(out, batches.size());
        for (int i = batches.size() - 1; i >= 0; i--) {
            Batch batch = batches.get(i);
            Block.createBlock(out, batch.offset(), batch.metadataBytes(), batch.bodyBytes());
        }
        out.finish(Footer.createFooter(out, MetadataVersion.V5, schema, dictionaries, out.endVector(), 0));
        byte[] footer = out.sizedByteArray();
        file.write(footer);
        writeInt(footer.length);
        file.write(MAGIC.getBytes(StandardCharsets.US_ASCII));
    }

    private void writeInt(int value) throws IOException {
        file.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(value)
                .array());
    }

    private void writeAligned(byte[] bytes) throws IOException {
        file.write(bytes);
        file.write(new byte[aligned(bytes.length) - bytes.length]);
    }

    private static int aligned(int bytes) {
        return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }

    @Override
    public void close() throws IOException {
        try (file) {
            if (rowCount > 0) {
                writeBatch();
            }
            writeInt(CONTINUATION);
            writeInt(0);
            writeFooter();
        }
    }
}
