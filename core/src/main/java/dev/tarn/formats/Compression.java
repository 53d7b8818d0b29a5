package dev.tarn.formats;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;

/** How a whole file is packed. Its first bytes tell, since names often do not. */
enum Compression {
    NONE,
    GZIP,
    ZSTD;

    private static final int BUFFER_BYTES = 1 << 16;

    static Compression of(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            String start = HexFormat.of().formatHex(bytes.readNBytes(4));
            // A zstd file may open with a frame that holds no content.
            return start.startsWith("1f8b08") ? GZIP : start.matches("28b52ffd|5.2a4d18") ? ZSTD : NONE;
        }
    }

    InputStream unpack(InputStream stored) throws IOException {
        return switch (this) {
            case NONE -> stored;
            case GZIP -> new GZIPInputStream(stored, BUFFER_BYTES);
            case ZSTD -> new ZstdInputStreamNoFinalizer(stored);
        };
    }
}
