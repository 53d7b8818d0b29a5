package dev.tarn.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.junit.jupiter.api.Test;

class ExcelFileTest {
    @Test
    void rowsGoOnInTheNextSheet() throws IOException {
        assertThat(cells(DataType.INT, 2, 1L, 2L, 3L, 4L))
                .containsExactly("STRING x", "NUMBER 1", "NUMBER 2", "STRING x", "NUMBER 3", "NUMBER 4");
        assertThat(cells(DataType.INT, 2)).containsExactly("STRING x");
    }

    @Test
    void aValueThatExcelWouldChangeIsText() throws IOException {
        assertThat(cells(DataType.BIGINT, 9, 999_999_999_999_999L, 1_000_000_000_000_001L))
                .endsWith("NUMBER 999999999999999", "STRING 1000000000000001");
        assertThat(cells(DataType.DOUBLE, 9, 0.1, Double.NaN)).endsWith("NUMBER 0.1", "STRING NaN");
        assertThat(cells(DataType.DATE, 9, LocalDate.of(2025, 1, 1), LocalDate.of(1899, 1, 1)))
                .endsWith("NUMBER 45658.0", "STRING 1899-01-01");
        LocalDateTime noon = LocalDate.of(2025, 1, 1).atTime(12, 0);
        assertThat(cells(DataType.datetime(6), 9, noon, noon.plusNanos(1000)))
                .endsWith("NUMBER 45658.5", "STRING 2025-01-01 12:00:00.000001");
    }

    /** The reader here leaves the format's escapes as they are; Excel undoes them. */
    @Test
    void textKeepsEveryCharacter() throws IOException {
        assertThat(cells(DataType.STRING, 9, " a\u0001<b>\n😀 ", "_x0041_"))
                .endsWith("STRING _x0020_a_x0001_<b>\n😀_x0020_", "STRING _x005F_x0041_");
        assertThatThrownBy(() -> cells(DataType.STRING, 9, "a".repeat(32_768)))
                .hasMessageContaining("Row 1 of column 'x' is longer");
    }

    private static List<String> cells(DataType type, int sheetRows, Object... values) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ExcelFile.write(
                Rows.of(
                        List.of(new Field("x", type)),
                        Stream.of(values).map(List::of).toList()),
                file,
                sheetRows);
        List<String> cells = new ArrayList<>();
        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(file.toByteArray()))) {
            for (Sheet sheet : book.getSheets().toList()) {
                for (Cell cell :
                        sheet.read().stream().map(row -> row.getCell(0)).toList()) {
                    cells.add(cell.getType() + " " + cell.getRawValue());
                }
            }
        }
        return cells;
    }
}
