package dev.tarn.console;

import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/**
 * Writes rows as a workbook. Text is stored as text, which Excel never computes. So is any value that Excel's numbers
 * or dates would change.
 */
final class ExcelFile {
    /** Below the header. Further rows go on in the next sheet. */
    static final int SHEET_ROWS = Worksheet.MAX_ROWS - 1;

    private static final int LONGEST_TEXT = 32_767;
    private static final int EXACT_DIGITS = 15;
    private static final int FLUSH_ROWS = 500;
    private static final int LEAST_WIDTH = 12;
    private static final int MOST_WIDTH = 40;
    private static final double SECONDS_PER_DAY = 86_400;
    private static final LocalDateTime DAY_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

    /** Excel takes 1900 for a leap year, so its earlier days are off by one. */
    private static final LocalDateTime FIRST_DAY = LocalDate.of(1900, 3, 1).atStartOfDay();

    /** What XML would drop or change, and text that looks like the escape for that. */
    private static final Pattern UNSAFE = Pattern.compile(
            "[\\x00-\\x08\\x0B-\\x1F\\x{FFFE}\\x{FFFF}]|\\A[ \\t\\n]|[ \\t\\n]\\z|_(?=x\\p{XDigit}{4})");

    private final Rows rows;
    private final Worksheet sheet;
    private final long firstRow;

    private ExcelFile(Rows rows, Worksheet sheet, long firstRow) {
        this.rows = rows;
        this.sheet = sheet;
        this.firstRow = firstRow;
    }

    static void write(Rows rows, OutputStream out, int sheetRows) throws IOException {
        if (rows.fields().size() > Worksheet.MAX_COLS) {
            throw tooLarge("The result has more columns than Excel's " + Worksheet.MAX_COLS);
        }
        Workbook book = new Workbook(out, "Tarn", null);
        boolean more = rows.next();
        for (long number = 0; number == 0 || more; number++) {
            Worksheet sheet = book.newWorksheet(number == 0 ? "Result" : "Result " + (number + 1));
            ExcelFile file = new ExcelFile(rows, sheet, number * sheetRows);
            file.writeHeader();
            for (int row = 1; more && row <= sheetRows; row++, more = rows.next()) {
                file.writeRow(row);
            }
            sheet.finish();
        }
        book.finish();
    }

    private void writeHeader() {
        for (int column = 0; column < rows.fields().size(); column++) {
            Field field = rows.fields().get(column);
            writeText(0, column, field.name());
            sheet.style(0, column).bold().set();
            int least =
                    field.type().is(DataType.Kind.DATETIME) || field.type().isText() ? 2 * LEAST_WIDTH : LEAST_WIDTH;
            sheet.width(
                    column, Math.min(MOST_WIDTH, Math.max(least, field.name().length() + 2)));
        }
        sheet.freezePane(0, 1);
    }

    private void writeRow(int row) throws IOException {
        for (int column = 0; column < rows.fields().size(); column++) {
            Object value = rows.get(column);
            DataType type = rows.fields().get(column).type();
            if (value != null && !writeTyped(row, column, value, type)) {
                writeText(row, column, ValueText.of(value, type));
            }
        }
        if (row % FLUSH_ROWS == 0) {
            sheet.flush();
        }
    }

    /** False if Excel has no type that holds the value exactly. */
    private boolean writeTyped(int row, int column, Object value, DataType type) {
        if (value instanceof Boolean flag) {
            sheet.value(row, column, flag);
            return true;
        }
        if (type.isNumeric() && value instanceof Number number && Double.isFinite(number.doubleValue())) {
            BigDecimal exact = new BigDecimal(number.toString());
            boolean fits = type.isFloating() || exact.stripTrailingZeros().precision() <= EXACT_DIGITS;
            if (fits) {
                sheet.value(row, column, exact);
            }
            return fits;
        }
        if (value instanceof LocalDate day) {
            return writeMoment(row, column, day.atStartOfDay(), "yyyy-mm-dd");
        }
        return value instanceof LocalDateTime moment
                && writeMoment(
                        row, column, moment, type.scale() == 0 ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd hh:mm:ss.000");
    }

    private boolean writeMoment(int row, int column, LocalDateTime moment, String format) {
        if (moment.isBefore(FIRST_DAY) || !moment.truncatedTo(ChronoUnit.MILLIS).equals(moment)) {
            return false;
        }
        sheet.value(row, column, ChronoUnit.MILLIS.between(DAY_ZERO, moment) / (1000 * SECONDS_PER_DAY));
        sheet.style(row, column).format(format).set();
        return true;
    }

    private void writeText(int row, int column, String text) {
        if (text.length() > LONGEST_TEXT) {
            throw tooLarge("Row %s of column '%s' is longer than the %s characters of a cell in Excel"
                    .formatted(firstRow + row, rows.fields().get(column).name(), LONGEST_TEXT));
        }
        sheet.inlineString(
                row,
                column,
                UNSAFE.matcher(text)
                        .replaceAll(
                                found -> "_x%04X_".formatted((int) found.group().charAt(0))));
    }

    private static TarnException tooLarge(String reason) {
        return new TarnException(ErrorCode.LIMIT_EXCEEDED, reason, "Download the result as CSV, JSON or Parquet.");
    }
}
