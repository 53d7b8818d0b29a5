package dev.tarn.cli.output;

import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** A boxed table. It sizes its columns a page at a time, and starts a wider box when a page does not fit. */
final class TablePrinter {
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_CHARACTERS = 1 << 20;
    // One very long value must not pad every other row to its length.
    private static final int WIDEST_PADDING = 200;

    private final Rows rows;
    private final Writer out;
    private final List<Field> fields;
    private final String[] header;
    private int[] widths;
    private boolean more;

    TablePrinter(Rows rows, Writer out) {
        this.rows = rows;
        this.out = out;
        this.fields = rows.fields();
        this.header = ScreenText.names(rows);
        this.widths = new int[fields.size()];
    }

    /** If the first page is wider than the screen, the rows are printed vertically instead. */
    long print(int screenWidth) throws IOException {
        more = rows.next();
        long count = 0;
        do {
            List<String[]> page = nextPage();
            int[] needed = widthsFor(page);
            if (count == 0 && !page.isEmpty() && needed.length > 1 && boxWidth(needed) > screenWidth) {
                return printVertically(page);
            }
            if (count == 0 || !Arrays.equals(needed, widths)) {
                startBox(needed, count > 0);
            }
            for (String[] row : page) {
                printRow(row);
            }
            count += page.size();
        } while (more);
        printRule("└─", "─┴─", "─┘\n");
        return count;
    }

    private static int boxWidth(int[] widths) {
        return Arrays.stream(widths).map(width -> width + " │ ".length()).sum() + 1;
    }

    private long printVertically(List<String[]> firstPage) throws IOException {
        VerticalPrinter printer = new VerticalPrinter(rows, out);
        for (List<String[]> page = firstPage; !page.isEmpty(); page = nextPage()) {
            for (String[] row : page) {
                printer.printRow(row);
            }
        }
        return printer.count();
    }

    private List<String[]> nextPage() {
        List<String[]> page = new ArrayList<>();
        long characters = 0;
        while (more && page.size() < PAGE_ROWS && characters < PAGE_CHARACTERS) {
            String[] row = ScreenText.values(rows);
            characters += Arrays.stream(row).mapToLong(String::length).sum();
            page.add(row);
            more = rows.next();
        }
        return page;
    }

    private int[] widthsFor(List<String[]> page) {
        int[] needed = widths.clone();
        widen(needed, header);
        page.forEach(row -> widen(needed, row));
        return needed;
    }

    private static void widen(int[] widths, String[] row) {
        for (int column = 0; column < row.length; column++) {
            for (String line : row[column].split("\n", -1)) {
                widths[column] = Math.min(WIDEST_PADDING, Math.max(widths[column], ScreenText.width(line)));
            }
        }
    }

    private void startBox(int[] newWidths, boolean afterAnother) throws IOException {
        if (afterAnother) {
            printRule("└─", "─┴─", "─┘\n");
        }
        widths = newWidths;
        printRule("┌─", "─┬─", "─┐\n");
        printRow(header);
        printRule("├─", "─┼─", "─┤\n");
    }

    private void printRule(String left, String between, String right) throws IOException {
        StringJoiner rule = new StringJoiner(between, left, right);
        Arrays.stream(widths).forEach(width -> rule.add("─".repeat(width)));
        out.write(rule.toString());
    }

    private void printRow(String[] row) throws IOException {
        List<String[]> cells =
                Arrays.stream(row).map(cell -> cell.split("\n", -1)).toList();
        int height = cells.stream().mapToInt(lines -> lines.length).max().orElse(1);
        for (int line = 0; line < height; line++) {
            StringJoiner text = new StringJoiner(" │ ", "│ ", " │\n");
            for (int column = 0; column < row.length; column++) {
                String[] lines = cells.get(column);
                text.add(padded(line < lines.length ? lines[line] : "", column));
            }
            out.write(text.toString());
        }
    }

    private String padded(String text, int column) {
        String padding = " ".repeat(Math.max(0, widths[column] - ScreenText.width(text)));
        return fields.get(column).type().isNumeric() ? padding + text : text + padding;
    }
}
