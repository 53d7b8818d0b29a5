package dev.tarn.cli.shell;

import com.google.common.base.CharMatcher;
import dev.tarn.syntax.Lexeme;
import dev.tarn.syntax.ScriptSplitter;
import dev.tarn.syntax.tree.SqlMode;
import java.io.StringReader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What was typed at one prompt: SQL, or a command of the shell with its argument. */
public record Input(Command command, String text) {
    private static final Pattern FIRST_WORD = Pattern.compile("([^\\s;]+)(.*)", Pattern.DOTALL);

    static Input of(String typed) {
        Matcher words = FIRST_WORD.matcher(typed.strip());
        if (!words.matches()) {
            return new Input(Command.SQL, typed);
        }
        String name = words.group(1);
        String argument = CharMatcher.is(';').trimTrailingFrom(words.group(2)).strip();
        return Command.named(name)
                .map(command -> new Input(command, argument))
                .orElse(name.startsWith("\\") ? new Input(Command.UNKNOWN, name) : new Input(Command.SQL, typed));
    }

    /** Whether Enter should run it, rather than ask for another line. */
    boolean isComplete(SqlMode mode) {
        if (command != Command.SQL) {
            return true;
        }
        ScriptSplitter splitter = splitter();
        while (splitter.next(mode) != null) {
            if (splitter.ending() == ScriptSplitter.Ending.END_OF_SCRIPT) {
                return false;
            }
        }
        return true;
    }

    /** The quote or comment that is still open, or nothing. */
    String unclosed(SqlMode mode) {
        return Lexeme.scan(text, mode).stream()
                .filter(lexeme -> lexeme.kind() == Lexeme.Kind.UNCLOSED)
                .map(lexeme ->
                        lexeme.text().startsWith("/*") ? "/*" : lexeme.text().substring(0, 1))
                .findAny()
                .orElse("");
    }

    public boolean holdsSeveral(SqlMode mode) {
        ScriptSplitter splitter = splitter();
        splitter.next(mode);
        return splitter.next(mode) != null;
    }

    private ScriptSplitter splitter() {
        return ScriptSplitter.forClient(new StringReader(text));
    }
}
