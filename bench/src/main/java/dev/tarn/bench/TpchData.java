package dev.tarn.bench;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.util.StringJoiner;

/** TPC-H's tables as CSV files with a header, each generated when first asked for and then kept. */
record TpchData(Path cache, BigDecimal scale) {
    /** Below this, the generator repeats keys. */
    static final double LEAST_SCALE = 0.01;

    Path csv(TpchTable<?> table) throws IOException {
        Path folder = Files.createDirectories(cache.resolve("tpch-" + scale.toPlainString()));
        Path file = folder.resolve(table.getTableName() + ".csv");
        if (!Files.exists(file)) {
            System.err.println("Generating " + file);
            Path unfinished = Files.createTempFile(folder, ".", ".part");
            try (Writer out = Files.newBufferedWriter(unfinished)) {
                write(table, out);
            }
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    private <E extends TpchEntity> void write(TpchTable<E> table, Writer out) throws IOException {
        out.write(table.getColumns().stream().map(TpchColumn::getColumnName).collect(joining(",", "", "\n")));
        for (E row : table.createGenerator(scale.doubleValue(), 1, 1)) {
            StringJoiner line = new StringJoiner(",", "", "\n");
            table.getColumns().forEach(column -> line.add(field(column, row)));
            out.write(line.toString());
        }
    }

    private static <E extends TpchEntity> String field(TpchColumn<E> column, E row) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> Long.toString(column.getIdentifier(row));
            case INTEGER -> Integer.toString(column.getInteger(row));
            case DATE -> LocalDate.ofEpochDay(column.getDate(row)).toString();
            case DOUBLE ->
                BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2).toPlainString();
            case VARCHAR -> {
                // The generator's alphabet has commas, but no quotes or line ends.
                String text = column.getString(row);
                yield text.contains(",") ? '"' + text + '"' : text;
            }
        };
    }
}
