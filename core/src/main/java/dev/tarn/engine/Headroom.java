package dev.tarn.engine;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Guards the memory that the engine takes and does not count, by what the process really has.
 *
 * @param engineBytes the engine's own limit, or 0 for no guard
 */
public record Headroom(long engineBytes) {
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final Pattern RESIDENT = Pattern.compile("RssAnon:\\s*(\\d+) kB");
    private static final long CODE_BYTES = 128L << 20;

    /** Fails unless so many more bytes fit in the memory limit that the engine's is a share of. Only Linux tells. */
    public void require(long bytes) {
        long most = engineBytes * 10 / 7 + Runtime.getRuntime().maxMemory() + CODE_BYTES;
        if (engineBytes > 0 && Files.exists(STATUS) && residentBytes() + bytes > most) {
            throw new TarnException(
                    ErrorCode.OUT_OF_MEMORY,
                    "The statement's values need more memory than the limit allows",
                    "Raise the memory limit, or make fewer or shorter values.");
        }
    }

    private static long residentBytes() {
        try {
            return RESIDENT.matcher(Files.readString(STATUS))
                    .results()
                    .mapToLong(found -> Long.parseLong(found.group(1)) << 10)
                    .sum();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
