package dev.tarn.session.variables;

import dev.tarn.types.Names;

/** The one character set and the one collation, under MySQL's names. */
public final class Encoding {
    public static final String CHARACTER_SET = "utf8mb4";
    public static final String COLLATION = Names.COLLATION;

    private Encoding() {}

    /** MySQL's names for UTF-8 and its subset all mean the same. NULL and binary ask for no conversion, and get none. */
    static String characterSet(String text) {
        if (!Names.fold(text).matches("utf8(mb[34])?|ascii|binary|null")) {
            throw new IllegalArgumentException("Tarn speaks only UTF-8. Set the client to utf8mb4.");
        }
        return CHARACTER_SET;
    }

    /** Drivers name a collation unasked, so any of UTF-8's is taken. The variable goes on telling the truth. */
    static String collation(String text) {
        if (!Names.fold(text).matches("(utf8(mb[34])?|ascii)_\\w+|binary")) {
            throw new IllegalArgumentException("Tarn compares text by its UTF-8 bytes. Give " + COLLATION + ".");
        }
        return COLLATION;
    }
}
