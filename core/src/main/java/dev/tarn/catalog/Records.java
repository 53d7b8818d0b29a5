package dev.tarn.catalog;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Ints;
import dev.tarn.storage.Disk;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Lists of values, one after another in a gzip stream, whose checksum finds damage. */
final class Records {
    private static final int BUFFER_BYTES = 8192;

    private Records() {}

    /** Its failures are unchecked. */
    static final class Writer implements AutoCloseable {
        private final DataOutputStream out;

        Writer(OutputStream target) {
            try {
                out = new DataOutputStream(new BufferedOutputStream(new QuickGzip(target), BUFFER_BYTES));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }

        void add(List<?> values) {
            byte[] bytes = ValueCodec.encode(values);
            try {
                out.writeInt(bytes.length);
                out.write(bytes);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }

        @Override
        public void close() {
            try {
                out.close();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    static byte[] encode(Consumer<Writer> source) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer writer = new Writer(bytes)) {
            source.accept(writer);
        }
        return bytes.toByteArray();
    }

    /** Whether the stream is whole. The checksum comes last, so this comes before {@link #read}. */
    static boolean areIntact(ByteSource source) {
        try (InputStream raw = source.openStream();
                InputStream in = new GZIPInputStream(raw, BUFFER_BYTES)) {
            in.transferTo(OutputStream.nullOutputStream());
            return true;
        } catch (IOException damaged) {
            return false;
        }
    }

    static boolean areIntact(Path file) {
        return areIntact(MoreFiles.asByteSource(file));
    }

    static void read(ByteSource source, Consumer<List<@Nullable Object>> visitor) {
        try (InputStream raw = source.openStream();
                InputStream in = new BufferedInputStream(new GZIPInputStream(raw, BUFFER_BYTES))) {
            for (byte[] length = in.readNBytes(4); length.length > 0; length = in.readNBytes(4)) {
                visitor.accept(ValueCodec.decode(in.readNBytes(Ints.fromByteArray(length))));
            }
        } catch (IOException failure) {
            throw Disk.failure("read a copy of the catalog", failure);
        }
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream target) throws IOException {
            super(target, BUFFER_BYTES);
            def.setLevel(java.util.zip.Deflater.BEST_SPEED);
        }
    }
}
