package dev.tarn.formats;

import dev.tarn.formats.FileFormat.Dialect;
import java.io.Serializable;

/** When and how a field of a text file is quoted. {@code special} has the characters that call for it. */
record Quoting(String special, String quote, String escape) implements Serializable {
    // One character of a longer delimiter is enough: at a value's end, it could join the delimiter that follows.
    static Quoting of(Dialect dialect) {
        return new Quoting(
                dialect.delimiter() + dialect.lineDelimiter() + dialect.quote() + dialect.comment() + "\r\n#"
                        + RowLines.BOM,
                dialect.quote(),
                dialect.escape());
    }

    String ifNeeded(String text) {
        return text.codePoints().anyMatch(character -> special.indexOf(character) >= 0) ? quoted(text) : text;
    }

    String quoted(String text) {
        String inner = escape.equals(quote) ? text : text.replace(escape, escape + escape);
        return quote + inner.replace(quote, escape + quote) + quote;
    }
}
