package dev.tarn.syntax;

import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.Position;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a script into statements at the semicolons that stand outside quotes and comments. It reads no further than the
 * statement that it returns, and never changes a character.
 */
public final class ScriptSplitter {
    private static final int END = -1;
    private static final int NOTHING = -2;
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** A statement without its semicolon, and where in the script its text begins. */
    public record Piece(String text, Position start) {}

    /** What ended a statement. */
    public enum Ending {
        END_OF_SCRIPT,
        SEMICOLON,
        /** {@code \G}, which asks for each row as a list of columns. */
        VERTICAL
    }

    private final Reader script;
    private final boolean forClient;
    private Ending ending = Ending.END_OF_SCRIPT;
    private final char[] buffer = new char[8192];
    private int filled;
    private int next;
    private int line = 1;
    private int column = 1;
    private int previous = NOTHING;
    private StringBuilder text = new StringBuilder();

    public ScriptSplitter(Reader script) {
        this(script, false);
    }

    private ScriptSplitter(Reader script, boolean forClient) {
        this.script = script;
        this.forClient = forClient;
    }

    /** One that also ends a statement at {@code \g} and {@code \G}, as the mysql client does. */
    public static ScriptSplitter forClient(Reader script) {
        return new ScriptSplitter(script, true);
    }

    /** What ended the statement that {@link #next} gave last. */
    public Ending ending() {
        return ending;
    }

    /** Every statement of a script that does not change {@code sql_mode}. */
    public static List<Piece> split(String script) {
        ScriptSplitter splitter = new ScriptSplitter(new StringReader(script));
        List<Piece> pieces = new ArrayList<>();
        for (Piece piece = splitter.next(SqlMode.DEFAULT); piece != null; piece = splitter.next(SqlMode.DEFAULT)) {
            pieces.add(piece);
        }
        return pieces;
    }

    /**
     * The next statement, or null at the end. Comments before it and empty statements are passed over. An unclosed
     * quote or comment runs to the end of the script, and is left for the parser to report.
     */
    public @Nullable Piece next(SqlMode mode) {
        Position start = null;
        while (peek() != END) {
            Position here = start != null ? start : new Position(line, column);
            if (start == null) {
                text = new StringBuilder();
            }
            int length = text.length();
            char character = take();
            ending = takeEnding(character);
            if (ending == Ending.END_OF_SCRIPT) {
                start = takeRest(character, mode) ? here : start;
            } else if (start != null) {
                return new Piece(text.substring(0, length), start);
            }
        }
        return start == null ? null : new Piece(text.toString(), start);
    }

    private Ending takeEnding(char first) {
        if (forClient && first == '\\' && (peek() == 'g' || peek() == 'G')) {
            return take() == 'G' ? Ending.VERTICAL : Ending.SEMICOLON;
        }
        return first == ';' ? Ending.SEMICOLON : Ending.END_OF_SCRIPT;
    }

    /** Takes the rest of the quote or comment that this character opens, if any. False for blanks and comments. */
    private boolean takeRest(char first, SqlMode mode) {
        if (first == '\'' || first == '"' || first == '`') {
            takeQuoted(first, first != '`' && !mode.noBackslashEscapes());
        } else if (first == '#' || (first == '-' && peek() == '-')) {
            while (peek() != END && peek() != '\n' && peek() != '\r') {
                take();
            }
            return false;
        } else if (first == '/' && peek() == '*') {
            return !takeBlockComment();
        }
        return !Character.isWhitespace(first) && !Character.isSpaceChar(first) && first != BYTE_ORDER_MARK;
    }

    private void takeQuoted(char quote, boolean backslashEscapes) {
        while (peek() != END) {
            char character = take();
            if (character == quote) {
                return;
            }
            if (character == '\\' && backslashEscapes && peek() != END) {
                take();
            }
        }
    }

    /** Whether the comment is closed. */
    private boolean takeBlockComment() {
        take();
        while (peek() != END) {
            if (take() == '*' && peek() == '/') {
                take();
                return true;
            }
        }
        return false;
    }

    private char take() {
        char character = buffer[next++];
        text.append(character);
        if (character == '\n') {
            line++;
            column = 1;
        } else if (!Character.isLowSurrogate(character) && !(character == BYTE_ORDER_MARK && previous == NOTHING)) {
            column++;
        }
        previous = character;
        return character;
    }

    private int peek() {
        if (next == filled) {
            try {
                filled = script.read(buffer);
                next = 0;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return filled == END ? END : buffer[next];
    }
}
