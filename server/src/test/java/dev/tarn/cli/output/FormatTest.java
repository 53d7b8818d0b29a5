package dev.tarn.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormatTest {
    private static final List<Field> FIELDS = List.of(new Field("a", DataType.STRING), new Field("a", DataType.DOUBLE));
    private static final List<List<?>> ROWS =
            List.of(List.of("x,\"y\"\nz", 1.5), List.of("\t\\\033", Double.NaN), Arrays.asList("", null));

    private static String print(Format format, List<List<?>> rows) throws IOException {
        StringWriter out = new StringWriter();
        assertThat(format.print(Rows.of(FIELDS, rows), out)).isEqualTo(rows.size());
        return out.toString();
    }

    @Test
    void tsvKeepsARowOnOneLine() throws IOException {
        assertThat(print(Format.TSV, ROWS)).isEqualTo("a\ta\nx,\"y\"\\nz\t1.5\n\\t\\\\\033\tNaN\n\tNULL\n");
        assertThat(print(Format.TSV, List.of())).isEqualTo("a\ta\n");
    }

    @Test
    void csvTellsNullFromEmpty() throws IOException {
        assertThat(print(Format.CSV, ROWS)).isEqualTo("a,a\n\"x,\"\"y\"\"\nz\",1.5\n\t\\\033,NaN\n\"\",\n");
    }

    @Test
    void jsonLosesNoColumnAndStaysValid() throws IOException {
        assertThat(print(Format.JSON, ROWS)).isEqualTo("""
                [{"a":"x,\\"y\\"\\nz","a_2":1.5},
                {"a":"\\t\\\\\\u001B","a_2":"NaN"},
                {"a":"","a_2":null}]
                """);
        assertThat(print(Format.JSON, List.of())).isEqualTo("[]\n");
    }

    @Test
    void aTableShowsLinesAndControlCharacters() throws IOException {
        assertThat(print(Format.TABLE, ROWS)).isEqualTo("""
                ┌───────┬──────┐
                │ a     │    a │
                ├───────┼──────┤
                │ x,"y" │  1.5 │
                │ z     │      │
                │ ␉\\␛   │  NaN │
                │       │ NULL │
                └───────┴──────┘
                """);
    }

    @Test
    void aTableWidensForALateValue() throws IOException {
        List<List<?>> rows = new ArrayList<>(Collections.nCopies(2500, List.of("x", 1.0)));
        rows.add(List.of("wider", 1.0));
        String table = print(Format.TABLE, rows);
        assertThat(table).startsWith("┌───┬───┐").endsWith("│ wider │ 1 │\n└───────┴───┘\n");
        assertThat(table.lines().filter(line -> line.startsWith("┌"))).hasSize(2);
    }

    @Test
    void aTableAlignsWideAndCombiningCharacters() throws IOException {
        List<List<?>> rows = List.of(List.of("湖水", 1.0), List.of("😀", 1.0), List.of("e\u0301\u202E", 1.0));
        assertThat(print(Format.TABLE, rows)).contains("│ 湖水 │", "│ 😀   │", "│ e\u0301�   │");
    }

    @Test
    void aTableThatIsTooWideTurnsVertical() throws IOException {
        StringWriter out = new StringWriter();
        assertThat(Format.printTable(Rows.of(FIELDS, ROWS), out, 15)).isEqualTo(3);
        assertThat(out.toString())
                .isEqualTo(print(Format.VERTICAL, ROWS))
                .contains("a │ x,\"y\"\n  │ z\na │ 1.5\n── row 2");
        assertThat(Format.printTable(Rows.of(FIELDS, ROWS), out, 16)).isEqualTo(3);
        assertThat(out.toString()).endsWith(print(Format.TABLE, ROWS));
    }

    @Test
    void aScreenGetsNoControlCharactersInAnyFormat() throws IOException {
        for (Format format : Format.values()) {
            StringWriter out = new StringWriter();
            format.print(Rows.of(FIELDS, List.of(List.of("\033]0;x\007\r\u009B", 1.0))), ScreenText.harmless(out));
            assertThat(out.toString()).contains("0;x").doesNotContain("\033", "\007", "\r", "\u009B");
        }
    }
}
