package dev.tarn.types;

import java.util.Locale;

/** Names are shown as typed and matched in any letter case. */
public final class Names {
    /** MySQL's name for comparing text by its UTF-8 bytes, as Tarn does. */
    public static final String COLLATION = "utf8mb4_0900_bin";

    private Names() {}

    /** The form under which a name is compared and looked up. */
    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public static boolean same(String left, String right) {
        return fold(left).equals(fold(right));
    }

    /** The name as Doris SQL. */
    public static String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    /** The text as a string literal of Doris SQL. */
    public static String quoteText(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
