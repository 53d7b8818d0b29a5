package dev.tarn.formats;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;

/** The content of compressed data, which may grow only so far. */
public final class BoundedGrowth extends BulkInput {
    private static final long ALWAYS_ALLOWED_BYTES = 64L << 20;
    private static final long MOST_GROWTH = 1000;

    private final InputStream content;
    private final LongSupplier packedBytes;
    private final String subject;
    private long bytes;

    /** @param subject what the refusal calls the data */
    public BoundedGrowth(InputStream content, LongSupplier packedBytes, String subject) {
        this.content = content;
        this.packedBytes = packedBytes;
        this.subject = subject;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = content.read(target, offset, length);
        bytes += Math.max(count, 0);
        if (bytes > Math.max(ALWAYS_ALLOWED_BYTES, MOST_GROWTH * packedBytes.getAsLong())) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    subject + " unpacks to more than " + MOST_GROWTH + " times its size",
                    "Unpack it first.");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
