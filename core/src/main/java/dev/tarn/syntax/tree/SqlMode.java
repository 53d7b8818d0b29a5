package dev.tarn.syntax.tree;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The words of {@code sql_mode} that change how text is read. */
public record SqlMode(boolean ansiQuotes, boolean pipesAsConcat, boolean noBackslashEscapes) {
    public static final SqlMode DEFAULT = new SqlMode(false, false, false);

    /** Reads a comma-separated {@code sql_mode}, passing over the words that do not concern the parser. */
    public static SqlMode of(String words) {
        List<String> modes = Splitter.on(',').trimResults().splitToList(words.toUpperCase(Locale.ROOT));
        boolean ansi = modes.contains("ANSI");
        return new SqlMode(
                ansi || modes.contains("ANSI_QUOTES"),
                ansi || modes.contains("PIPES_AS_CONCAT"),
                modes.contains("NO_BACKSLASH_ESCAPES"));
    }

    /** The form that {@link #of} reads. */
    @Override
    public String toString() {
        StringJoiner words = new StringJoiner(",");
        if (ansiQuotes) {
            words.add("ANSI_QUOTES");
        }
        if (pipesAsConcat) {
            words.add("PIPES_AS_CONCAT");
        }
        if (noBackslashEscapes) {
            words.add("NO_BACKSLASH_ESCAPES");
        }
        return words.toString();
    }
}
