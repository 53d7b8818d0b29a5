package dev.tarn.cli.output;

import dev.tarn.types.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
public final class ScreenText {
    private static final char FIRST_CONTROL_PICTURE = '␀';

    private ScreenText() {}

    /** Replaces each character that would steer the terminal. Line feeds stay. */
    public static String harmless(String text) {
        char[] characters = text.toCharArray();
        for (int index = 0; index < characters.length; index++) {
            characters[index] = harmless(characters[index]);
        }
        return new String(characters);
    }

    /** The same for all that is written, where tabs stay too. */
    public static Writer harmless(Writer screen) {
        return new Writer() {
            @Override
            public void write(char[] characters, int offset, int length) throws IOException {
                char[] shown = Arrays.copyOfRange(characters, offset, offset + length);
                for (int index = 0; index < length; index++) {
                    shown[index] = shown[index] == '\t' ? '\t' : harmless(shown[index]);
                }
                screen.write(shown);
            }

            @Override
            public void flush() throws IOException {
                screen.flush();
            }

            @Override
            public void close() throws IOException {
                screen.close();
            }
        };
    }

    private static char harmless(char character) {
        if (character < ' ') {
            return character == '\n' ? character : (char) (FIRST_CONTROL_PICTURE + character);
        }
        return Character.isISOControl(character) || reordersLine(character) ? '�' : character;
    }

    /** Line and paragraph separators, and the overrides and isolates of writing direction. */
    private static boolean reordersLine(char character) {
        return (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    }

    /** The columns that a line takes: two for an East Asian character or an emoji, none for an accent. */
    static int width(String line) {
        int width = 0;
        for (int index = 0; index < line.length(); index += Character.charCount(line.codePointAt(index))) {
            int character = line.codePointAt(index);
            width += character < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(character));
        }
        return width;
    }

    static String[] names(Rows rows) {
        return cells(rows, column -> rows.fields().get(column).name());
    }

    /** Those of the current row. */
    static String[] values(Rows rows) {
        return cells(rows, column -> Objects.toString(rows.text(column), "NULL"));
    }

    private static String[] cells(Rows rows, IntFunction<String> texts) {
        String[] cells = new String[rows.fields().size()];
        Arrays.setAll(cells, column -> harmless(texts.apply(column)));
        return cells;
    }
}
