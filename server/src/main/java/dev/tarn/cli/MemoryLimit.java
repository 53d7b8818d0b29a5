package dev.tarn.cli;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** One limit for the whole process. The launcher gives the heap an eighth of it, and the engine gets what is left. */
record MemoryLimit(long bytes) {
    private static final Pattern SIZE = Pattern.compile("([0-9]{1,6}(?:\\.[0-9]+)?) ?([MGT])(?:I?B)?");
    private static final long LEAST = 512L << 20;
    // The JVM's classes and compiled code, and the native libraries.
    private static final long CODE_BYTES = 128L << 20;
    // DuckDB counts its buffers against its limit, but not its smaller allocations.
    private static final double COUNTED_SHARE = 0.7;

    static MemoryLimit parse(String text) {
        Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw new TypeConversionException("'" + text + "' is not a size. Write it as 512MB or 4GB.");
        }
        long unit = 1L << (20 + 10 * "MGT".indexOf(size.group(2)));
        long bytes =
                new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(unit)).longValue();
        if (bytes < LEAST) {
            throw new TypeConversionException("'" + text + "' is too little. Give at least 512MB.");
        }
        return new MemoryLimit(bytes);
    }

    /** Four fifths of the machine or container, whose tenth the launcher then gives the heap. */
    static MemoryLimit ofMachine() {
        long total =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return new MemoryLimit(Math.max(LEAST, total / 5 * 4));
    }

    long engineBytes() {
        return (long) ((bytes - bytes / 8 - CODE_BYTES) * COUNTED_SHARE);
    }
}
