package dev.tarn.lake.hive;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How a line of text holds a row. A row is a list of cells, and a cell is null, the text of a primitive value, or a list:
 * an array's elements, a struct's members, or a map's entries as lists of two. The text of bytes is hexadecimal.
 * Formats are equal if they read alike.
 */
interface LineFormat {
    /** Whose rules turn a cell's text into a value. */
    enum CellRules {
        HIVE,
        /** It also takes 1, 0, t and f as booleans. */
        HIVE_SHORT_BOOLEANS,
        SPARK
    }

    /**
     * Lines that the engine splits as the format does: those with a field for each column and no special character.
     *
     * @param nulls the fields that stand for NULL
     */
    record Simple(char separator, String special, List<String> nulls) {}

    /** Gives the rows that start on this line. A row may have fewer cells than there are columns, or more. */
    void read(String line, Lines more, List<TableColumn> columns, Consumer<List<?>> rows) throws IOException;

    /** One line, without its end. It fails if the line would not read back as these cells. */
    String write(List<?> cells, List<TableColumn> columns);

    CellRules rules();

    default Optional<Simple> simple() {
        return Optional.empty();
    }

    static TarnException unwritable(TableColumn column, String what, String fix) {
        return new TarnException(
                ErrorCode.INVALID_VALUE,
                "A value of the column '" + column.name() + "' " + what + ", which the table's text format cannot hold",
                fix);
    }

    /** Hive takes text that is no Base64 for the bytes themselves. */
    static String base64ToHex(String text) {
        try {
            return HexFormat.of().formatHex(Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException notBase64) {
            return HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    static String hexToBase64(String hex) {
        return Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex));
    }
}
