package dev.tarn.cli.shell;

import static org.jline.utils.AttributedStyle.DEFAULT;

import dev.tarn.syntax.Lexeme;
import dev.tarn.syntax.tree.SqlMode;
import java.util.function.Supplier;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Highlights SQL in the terminal's own palette, which suits its background. */
final class Colours extends DefaultHighlighter {
    private final Supplier<SqlMode> mode;

    Colours(Supplier<SqlMode> mode) {
        this.mode = mode;
    }

    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        // The library marks the match of a search, and a selection.
        if (reader.getSearchTerm() != null || reader.getRegionActive() != LineReader.RegionType.NONE) {
            return super.highlight(reader, buffer);
        }
        AttributedStringBuilder shown = new AttributedStringBuilder();
        int end = 0;
        for (Lexeme lexeme : Lexeme.scan(buffer, mode.get())) {
            shown.append(super.highlight(reader, buffer.substring(end, lexeme.start())));
            // It also spells out control characters.
            shown.append(super.highlight(reader, lexeme.text()).toString(), style(lexeme));
            end = lexeme.end();
        }
        return shown.append(super.highlight(reader, buffer.substring(end))).toAttributedString();
    }

    private static AttributedStyle style(Lexeme lexeme) {
        return switch (lexeme.kind()) {
            case KEYWORD -> DEFAULT.foreground(AttributedStyle.BLUE).bold();
            case STRING -> DEFAULT.foreground(AttributedStyle.GREEN);
            case NUMBER -> DEFAULT.foreground(AttributedStyle.MAGENTA);
            case QUOTED_NAME, VARIABLE -> DEFAULT.foreground(AttributedStyle.CYAN);
            case COMMENT -> DEFAULT.faint();
            case UNCLOSED -> DEFAULT.foreground(AttributedStyle.YELLOW);
            case WORD, SYMBOL -> DEFAULT;
        };
    }
}
