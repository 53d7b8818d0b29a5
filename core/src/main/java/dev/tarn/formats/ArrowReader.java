package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/** Reads Arrow IPC files of flat columns through a copy, since the engine has no reader for them. */
final class ArrowReader {
    private record Key(InputFile file, ZoneId zone, FileFormat format) {}

    private final EngineConnection engine;
    private final Scratch scratch;
    private final ZoneId zone;

    ArrowReader(EngineConnection engine, Scratch scratch, ZoneId zone) {
        this.engine = engine;
        this.scratch = scratch;
        this.zone = zone;
    }

    FileScan scan(InputFile file, FileFormat format) {
        try (FileChannel channel = FileChannel.open(file.path())) {
            Footer footer = footer(channel);
            List<ArrowValues> columns = columns(footer.schema(), file);
            RowCopy copy = scratch.copy(new Key(file, zone, format), RowCopy.class, target -> {
                try (RowCopy.Writer writer = new RowCopy.Writer(target, engine)) {
                    for (int i = 0; i < footer.recordBatchesLength(); i++) {
                        copyBatch(channel, footer.recordBatches(i), columns, writer, file);
                    }
                    return writer.result();
                }
            });
            List<FileScan.Column> typed = new ArrayList<>();
            for (ArrowValues column : columns) {
                String sql = new ExportedValues(engine).fromText(FileScan.column(typed.size()), column.type());
                typed.add(new FileScan.Column(column.name(), column.type(), sql));
            }
            return new FileScan(file, copy.path(), copy.call(columns.size()), typed, copy.rows(), file::row);
        } catch (IOException failure) {
            throw file.unreadable(failure);
        } catch (TarnException known) {
            throw known;
        } catch (RuntimeException malformed) {
            // FlatBuffers checks nothing, so damage shows as whatever a wrong offset leads to.
            throw file.unreadable(new IOException("its Arrow metadata is damaged", malformed));
        }
    }

    private static Footer footer(FileChannel channel) throws IOException {
        int tailBytes = Integer.BYTES + ArrowWriter.MAGIC.length();
        ByteBuffer tail = read(channel, channel.size() - tailBytes, tailBytes);
        int length = tail.getInt();
        if (!StandardCharsets.ISO_8859_1.decode(tail).toString().equals(ArrowWriter.MAGIC)) {
            throw new IOException("it does not end as an Arrow IPC file does");
        }
        return Footer.getRootAsFooter(read(channel, channel.size() - tailBytes - length, length));
    }

    private List<ArrowValues> columns(Schema schema, InputFile file) {
        if (schema.endianness() != Endianness.Little || schema.fieldsLength() == 0) {
            throw unsupported("Arrow that is big-endian or has no columns", file);
        }
        List<ArrowValues> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int i = 0; i < schema.fieldsLength(); i++) {
            org.apache.arrow.flatbuf.Field field = schema.fields(i);
            String type = field.dictionary() == null ? Type.name(field.typeType()) : "Dictionary";
            ArrowValues column = ArrowValues.of(field, zone)
                    .orElseThrow(() -> unsupported("The " + type + " column '" + field.name() + "'", file));
            if (!names.add(Names.fold(column.name()))) {
                throw unsupported("A second column called '" + column.name() + "'", file);
            }
            columns.add(column);
        }
        return columns;
    }

    private static void copyBatch(
            FileChannel channel, Block block, List<ArrowValues> columns, RowCopy.Writer writer, InputFile file)
            throws IOException {
        ByteBuffer metadata = read(channel, block.offset(), block.metaDataLength());
        // The length comes after a mark, except in the oldest files.
        metadata.position(metadata.getInt(0) == ArrowWriter.CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES);
        RecordBatch batch = (RecordBatch) Message.getRootAsMessage(metadata).header(new RecordBatch());
        if (batch.compression() != null) {
            throw unsupported("Arrow's compression", file);
        }
        List<List<ByteBuffer>> buffers = new ArrayList<>();
        int next = 0;
        for (ArrowValues column : columns) {
            List<ByteBuffer> own = new ArrayList<>();
            while (own.size() < column.buffers()) {
                Buffer buffer = batch.buffers(next++);
                own.add(read(channel, block.offset() + block.metaDataLength() + buffer.offset(), buffer.length()));
            }
            buffers.add(own);
        }
        for (int row = 0; row < batch.length(); row++) {
            writer.startRow();
            for (int i = 0; i < columns.size(); i++) {
                ByteBuffer present = buffers.get(i).get(0);
                if (present.limit() == 0 || ArrowValues.bit(present, row)) {
                    writer.value(i, columns.get(i).decoder().text(buffers.get(i), row));
                }
            }
            writer.endRow();
        }
    }

    private static ByteBuffer read(FileChannel channel, long offset, long length) throws IOException {
        if (offset < 0 || length < 0 || length > channel.size() - offset) {
            throw new EOFException("it is shorter than its Arrow metadata says");
        }
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(length)).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, offset + bytes.position()) < 0) {
                throw new EOFException();
            }
        }
        return bytes.flip();
    }

    private static TarnException unsupported(String what, InputFile file) {
        return TarnException.unsupported(
                what + " in '" + file.name() + "'",
                null,
                "Save the file as Parquet, or as uncompressed Arrow with flat columns.");
    }
}
