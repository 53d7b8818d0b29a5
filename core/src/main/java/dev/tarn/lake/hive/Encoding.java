package dev.tarn.lake.hive;

import java.nio.charset.Charset;

/** How the files of a table, or of one of its partitions, hold their rows. */
sealed interface Encoding {
    /** @param byPosition whether columns are found by their place rather than by their name */
    record Parquet(boolean byPosition) implements Encoding {}

    /**
     * Lines of text.
     *
     * @param lineEnd empty for Hadoop's default, which is LF, CR or both
     */
    record Text(LineFormat format, Charset charset, String lineEnd, int headerLines, int footerLines)
            implements Encoding {}
}
