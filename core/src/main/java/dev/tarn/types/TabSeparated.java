package dev.tarn.types;

import org.jspecify.annotations.Nullable;

/** Values as the mysql client prints them in batch mode, where a row is one line. */
public final class TabSeparated {
    private TabSeparated() {}

    public static String field(@Nullable String text) {
        return text == null
                ? "NULL"
                : text.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\0", "\\0");
    }
}
