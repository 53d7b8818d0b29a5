package dev.tarn.lake.hive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** The lines of Hive's OpenCSVSerde. A row never goes on in the next line, and no text stands for NULL. */
record OpenCsv(char separator, char quote, char escape) implements LineFormat {
    static OpenCsv of(Map<String, String> options) {
        char escape = first(options, "escapeChar", '"');
        // Hive's default asks for the library's own, which is the backslash.
        return new OpenCsv(
                first(options, "separatorChar", ','), first(options, "quoteChar", '"'), escape == '"' ? '\\' : escape);
    }

    private static char first(Map<String, String> options, String name, char otherwise) {
        return (options.getOrDefault(name, "") + otherwise).charAt(0);
    }

    @Override
    public CellRules rules() {
        return CellRules.HIVE;
    }

    @Override
    public Optional<Simple> simple() {
        return Optional.of(new Simple(separator, "\\" + quote + escape, List.of("\\N")));
    }

    @Override
    public void read(String line, Lines more, List<TableColumn> columns, Consumer<List<?>> rows) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        int at = 0;
        while (at < line.length()) {
            char next = line.charAt(at++);
            int after = at < line.length() ? line.charAt(at) : separator;
            boolean inField = quoted || !cell.isEmpty();
            if (inField && (next == escape ? after == quote || after == escape : next == quote && after == quote)) {
                cell.append(line.charAt(at++));
            } else if (next == quote) {
                if (!quoted && cell.toString().isBlank()) {
                    cell.setLength(0);
                } else if (after != separator) {
                    cell.append(next);
                }
                quoted = !quoted;
            } else if (next == separator && !quoted) {
                cells.add(cell.toString());
                cell.setLength(0);
            } else if (next != escape) {
                cell.append(next);
            }
        }
        if (quoted) {
            throw more.invalid(
                    "a quote is not closed", "OpenCSVSerde takes no line break in a value; escape a lone quote.");
        }
        cells.add(cell.toString());
        rows.accept(line.isEmpty() ? List.of() : cells);
    }

    @Override
    public String write(List<?> cells, List<TableColumn> columns) {
        StringJoiner line = new StringJoiner(Character.toString(separator));
        for (int i = 0; i < cells.size(); i++) {
            String text = (String) cells.get(i);
            if (text == null ? columns.get(i).type().shown().isText() : text.contains("\n") || text.contains("\r")) {
                throw LineFormat.unwritable(
                        columns.get(i), text == null ? "is NULL" : "has a line break", "Replace it, or use Parquet.");
            }
            line.add(text == null ? "" : SparkCsv.quoted(text, quote, escape));
        }
        return line.toString();
    }
}
