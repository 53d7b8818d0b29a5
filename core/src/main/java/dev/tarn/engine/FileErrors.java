package dev.tarn.engine;

import com.google.common.base.Ascii;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords what the engine says of a bad CSV or Parquet file, since its advice names options that Tarn has not. */
final class FileErrors {
    private static final int SHOWN_CHARACTERS = 80;
    private static final Pattern CSV_FILE = Pattern.compile("\n  file = (.*)\n  delimiter = ");
    private static final Pattern CSV_ROW = Pattern.compile("CSV Error on Line: (\\d+)\nOriginal Line: \\s*(.*)");
    private static final Pattern WIDTH = Pattern.compile("\nExpected Number of Columns: (\\d+) Found: (\\d+)");
    private static final Pattern NOT_PARQUET =
            Pattern.compile("(?:No magic bytes found at end of file|Footer length error in file) '(.*)'"
                    + "|File '(.*)' too small to be a Parquet file");

    private FileErrors() {}

    static Optional<TarnException> translate(String message) {
        Matcher parquet = NOT_PARQUET.matcher(message);
        if (parquet.find()) {
            return Optional.of(new TarnException(
                    ErrorCode.INVALID_FILE,
                    "Cannot read '" + parquet.group(parquet.group(1) == null ? 2 : 1) + "': it is not a Parquet file",
                    "Check that it is whole, and that its format is the one stated."));
        }
        Matcher file = CSV_FILE.matcher(message);
        return file.find() ? Optional.of(csv(message, file.group(1))) : Optional.empty();
    }

    private static TarnException csv(String message, String file) {
        Matcher row = CSV_ROW.matcher(message);
        String start = row.find()
                ? "Cannot read line %s of '%s' (%s): "
                        .formatted(row.group(1), file, Ascii.truncate(row.group(2), SHOWN_CHARACTERS, "..."))
                : "Cannot read '" + file + "': ";
        Matcher width = WIDTH.matcher(message);
        if (width.find()) {
            boolean fewer = Integer.parseInt(width.group(2)) < Integer.parseInt(width.group(1));
            return invalid(
                    start + "it has " + (fewer ? "fewer" : "more") + " fields than the " + width.group(1)
                            + " of the first row",
                    "Mend the row, and quote the values that hold the delimiter.");
        }
        if (message.contains("\nValue with unterminated quote")) {
            return invalid(start + "a quoted value does not end at a delimiter", "Double each quote inside it.");
        }
        if (message.contains("\nInvalid unicode")) {
            return invalid(
                    start + "the text is not UTF-8",
                    "Save the file as UTF-8, or state its ENCODING (encoding), such as 'windows-1252'.");
        }
        if (message.contains("Maximum line size")) {
            return invalid(start + "the row is longer than 8 MB", "Look for a quote that is never closed.");
        }
        return invalid(
                start + "its line endings change along the way, or its quotes do not pair",
                "Save it with one kind of line ending, and double each quote inside a quoted value.");
    }

    private static TarnException invalid(String reason, String fix) {
        return new TarnException(ErrorCode.INVALID_FILE, reason, fix);
    }
}
