package dev.tarn.cli.output;

import dev.tarn.types.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;

/** Each row under a numbered rule, with a line for each column. */
final class VerticalPrinter {
    private static final String RULE = "─".repeat(24);

    private final Rows rows;
    private final Writer out;
    private final String[] labels;
    private final String continuation;
    private long count;

    VerticalPrinter(Rows rows, Writer out) {
        this.rows = rows;
        this.out = out;
        this.labels = ScreenText.names(rows);
        Arrays.setAll(labels, column -> labels[column].replace('\n', ' '));
        int width = Arrays.stream(labels).mapToInt(ScreenText::width).max().orElse(0);
        Arrays.setAll(labels, column -> " ".repeat(width - ScreenText.width(labels[column])) + labels[column] + " │ ");
        this.continuation = "\n" + " ".repeat(width) + " │ ";
    }

    long print() throws IOException {
        while (rows.next()) {
            printRow(ScreenText.values(rows));
        }
        return count;
    }

    void printRow(String[] row) throws IOException {
        count++;
        out.write("── row " + count + " " + RULE + "\n");
        for (int column = 0; column < row.length; column++) {
            out.write(labels[column] + row[column].replace("\n", continuation) + "\n");
        }
    }

    long count() {
        return count;
    }
}
