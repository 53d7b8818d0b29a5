package dev.tarn.lake.hive;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * The lines of Spark's {@code USING csv}.
 *
 * @param comment what starts a line to skip, or empty
 */
record SparkCsv(
        String separator,
        char quote,
        char escape,
        String nullText,
        String comment,
        boolean multiLine,
        boolean trimsStart,
        boolean trimsEnd)
        implements LineFormat {
    static final Set<String> OPTIONS = Set.of(
            "sep",
            "delimiter",
            "quote",
            "escape",
            "nullvalue",
            "comment",
            "multiline",
            "header",
            "ignoreleadingwhitespace",
            "ignoretrailingwhitespace",
            "inferschema",
            "quoteall",
            "escapequotes");

    /** The options' names are in lower case. */
    static SparkCsv of(Map<String, String> options) {
        String separator = options.getOrDefault("sep", options.getOrDefault("delimiter", ","));
        return new SparkCsv(
                separator.isEmpty() ? "," : StringEscapeUtils.unescapeJava(separator),
                // As in Spark, an empty one is NUL, which no text is expected to hold.
                (options.getOrDefault("quote", "\"") + '\0').charAt(0),
                (options.getOrDefault("escape", "\\") + '\0').charAt(0),
                options.getOrDefault("nullvalue", ""),
                options.getOrDefault("comment", ""),
                Boolean.parseBoolean(options.get("multiline")),
                Boolean.parseBoolean(options.get("ignoreleadingwhitespace")),
                Boolean.parseBoolean(options.get("ignoretrailingwhitespace")));
    }

    static String quoted(String text, char quote, char escape) {
        String inner = escape == quote ? text : text.replace("" + escape, "" + escape + escape);
        return quote + inner.replace("" + quote, "" + escape + quote) + quote;
    }

    @Override
    public CellRules rules() {
        return CellRules.SPARK;
    }

    @Override
    public Optional<Simple> simple() {
        return separator.length() > 1 || trimsStart || trimsEnd
                ? Optional.empty()
                : Optional.of(new Simple(
                        separator.charAt(0),
                        quote + comment,
                        Stream.of("", nullText).distinct().toList()));
    }

    /** Whether Spark passes over the line, even when it looks for the header. */
    boolean skips(String line) {
        return line.trim().isEmpty() || (!comment.isEmpty() && line.startsWith(comment));
    }

    @Override
    public void read(String line, Lines more, List<TableColumn> columns, Consumer<List<?>> rows) throws IOException {
        if (skips(line)) {
            return;
        }
        StringBuilder rest = new StringBuilder(line);
        List<@Nullable String> cells = new ArrayList<>();
        int at = 0;
        while (at <= rest.length()) {
            while (trimsStart
                    && at < rest.length()
                    && rest.charAt(at) <= ' '
                    && rest.charAt(at) != separator.charAt(0)) {
                at++;
            }
            StringBuilder cell = new StringBuilder();
            boolean quoted = at < rest.length() && rest.charAt(at) == quote;
            at = (quoted ? takeQuoted(rest, at + 1, cell, more) : takeBare(rest, at, cell)) + separator.length();
            String text = trimsEnd && !quoted ? cell.toString().stripTrailing() : cell.toString();
            cells.add(text.equals(nullText) || (text.isEmpty() && !quoted) ? null : text);
        }
        rows.accept(cells);
    }

    /** Gives the place of the separator or the end after the field. */
    private int takeBare(StringBuilder text, int start, StringBuilder cell) {
        int found = text.indexOf(separator, start);
        int end = found < 0 ? text.length() : found;
        cell.append(text, start, end);
        return end;
    }

    private int takeQuoted(StringBuilder text, int start, StringBuilder cell, Lines more) throws IOException {
        int at = start;
        while (at < text.length() || extend(text, more)) {
            char next = text.charAt(at++);
            if (next == escape && at < text.length() && (text.charAt(at) == quote || text.charAt(at) == escape)) {
                cell.append(text.charAt(at++));
            } else if (next == quote) {
                StringBuilder after = new StringBuilder();
                int end = takeBare(text, at, after);
                if (!after.toString().isBlank()) {
                    // Spark takes a field with a stray quote as it stands, up to the next separator.
                    cell.insert(0, quote).append(quote).append(after);
                }
                return end;
            } else {
                cell.append(next);
            }
        }
        return at;
    }

    private boolean extend(StringBuilder text, Lines more) throws IOException {
        String line = multiLine ? more.next() : null;
        if (line != null && text.append('\n').append(line).length() > Lines.LONGEST) {
            throw more.tooLong();
        }
        return line != null;
    }

    @Override
    public String write(List<?> cells, List<TableColumn> columns) {
        StringJoiner line = new StringJoiner(separator);
        for (int i = 0; i < cells.size(); i++) {
            String text = (String) cells.get(i);
            boolean breaks = text != null && (text.contains("\r") || (text.contains("\n") && !multiLine));
            boolean bare = text != null
                    && (columns.get(i).type().shown().isNumeric() || quote == 0)
                    && !text.contains(separator);
            if (breaks || nullText.equals(text) || (text != null && quote == 0 && !bare)) {
                throw LineFormat.unwritable(
                        columns.get(i),
                        "has a line break or a separator, or is the text for NULL",
                        "Change the table's options, or use Parquet.");
            }
            line.add(text == null ? nullText : bare ? text : quoted(text, quote, escape));
        }
        // A blank line would be skipped.
        return line.toString().isBlank() ? quoted("", quote, escape) + line : line.toString();
    }
}
