package dev.tarn.cli.shell;

import dev.tarn.syntax.tree.SqlMode;
import java.util.List;
import java.util.function.Supplier;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line reader whether an input goes on, and which word a completion replaces. */
record InputParser(Supplier<SqlMode> mode) implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.COMPLETE) {
            // The reader's cursor counts code points.
            int index = line.offsetByCodePoints(0, Math.min(cursor, line.codePointCount(0, line.length())));
            return new Word(line, index, Spot.at(line, index, mode.get()).typed());
        }
        Input input = Input.of(line);
        if (context != ParseContext.UNSPECIFIED && !input.isComplete(mode.get())) {
            String unclosed = input.unclosed(mode.get());
            throw new EOFError(-1, -1, "The statement has no end", unclosed.isEmpty() ? "-" : unclosed);
        }
        return new Word(line, cursor, "");
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    /** The part of a word that stands before the cursor. Completions come with their quotes, so none is escaped. */
    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return rawWordLength();
        }

        @Override
        public int rawWordLength() {
            return word.codePointCount(0, word.length());
        }
    }
}
