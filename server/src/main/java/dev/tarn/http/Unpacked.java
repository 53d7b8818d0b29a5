package dev.tarn.http;

import dev.tarn.formats.BoundedGrowth;
import dev.tarn.formats.BulkInput;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** A compressed body. It ends only if the request does. */
final class Unpacked extends BulkInput {

    private static final int BUFFER_BYTES = 1 << 16;

    private final InputStream packed;
    private final InputStream content;

    private Unpacked(Body body, String codec) {

        this.packed = new BufferedInputStream(body, BUFFER_BYTES);
        try {
            this.content = switch (codec) {
                case "gz", "gzip", "x-gzip" ->
                    GzipCompressorInputStream.builder()
                            .setInputStream(packed)
                            .setDecompressConcatenated(true)
                            .get();
                case "deflate" -> new InflaterInputStream(packed);
                case "bz2" -> new BZip2CompressorInputStream(packed, true);
                case "lz4", "lz4frame" -> new FramedLZ4CompressorInputStream(packed, true);
                case "lzo", "lzop" -> new LzopBlocks(packed);
                case "lz4_block" -> new HadoopBlocks(packed, new Lz4Decompressor());
                case "snappy_block" -> new HadoopBlocks(packed, new SnappyDecompressor());
                default ->
                    throw TarnException.unsupported(
                            "The compression '" + codec + "'",
                            null,
                            "Use gz, deflate, bz2, lz4, lzo, lz4_block or snappy_block, or none.");
            };
        } catch (IOException failure) {
            throw new TarnException(
                            ErrorCode.INVALID_FILE,
                            "Cannot unpack the body as " + codec + ": " + failure.getMessage(),
                            "Check compress_type.")
                    .because(failure);
        }
    }

    /** If both headers name a compression, they mean the same one. */
    static InputStream open(Body body, Optional<String> compressType, Optional<String> contentEncoding) {
        return Stream.of(compressType, contentEncoding)
                .flatMap(Optional::stream)
                .map(Names::fold)
                .filter(codec -> !List.of("", "plain", "identity").contains(codec))
                .findFirst()
                .<InputStream>map(codec -> new BoundedGrowth(new Unpacked(body, codec), body::bytes, "The body"))
                .orElse(body);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = content.read(target, offset, length);
        if (count < 0 && packed.read() >= 0) {
            throw new IOException("other bytes follow the compressed ones");
        }

        return count;
    }
}
