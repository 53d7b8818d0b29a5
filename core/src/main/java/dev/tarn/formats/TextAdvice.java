package dev.tarn.formats;

/** The fixes that errors in text files suggest. Each names the option of COPY INTO, then that of TABLE(…). */
final class TextAdvice {
    static final String QUOTES =
            "Double each quote inside a quoted value, or state ESCAPE_CHAR (escape) or QUOTE_CHAR (quote).";
    static final String ENCODING = "Save the file as UTF-8, or state its ENCODING (encoding), such as 'windows-1252'.";
    static final String DELIMITER = "State the FIELD_DELIMITER (fieldDelimiter).";
    static final String WIDTH = "Quote the values that hold the delimiter, or state the FIELD_DELIMITER"
            + " (fieldDelimiter), or SKIP_LINES (skipLines) if a title comes first.";

    private TextAdvice() {}
}
