package dev.tarn.catalog;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import dev.tarn.storage.Disk;
import dev.tarn.storage.StorageFormat;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One state of a whole catalog as a file, which either database can load. Its records are the format, and
 * then for each table its name with its columns' names, and its rows.
 */
final class CatalogCopy {
    private static final String FORMAT = "format";
    private static final String TABLE = "table";
    private static final String ROW = "row";

    private CatalogCopy() {}

    /** Writes what the transaction sees. */
    static void save(Sql sql, Path file) {
        try (OutputStream target = Files.newOutputStream(file);
                Records.Writer out = new Records.Writer(target)) {
            out.add(List.of(FORMAT, StorageFormat.CURRENT));
            for (String table : MigrationScripts.tables()) {
                List<String> columns = List.copyOf(sql.columnTypes(table).keySet());
                out.add(List.of(TABLE, table, columns));
                if (!table.equals(Journal.TABLE)) {
                    sql.scan(table, row -> out.add(record(row, columns.size())));
                }
            }
        } catch (IOException failure) {
            throw Disk.failure("write " + file, failure);
        } catch (UncheckedIOException failure) {
            throw Disk.failure("write " + file, Objects.requireNonNull(failure.getCause()));
        }
    }

    /** Puts its rows in the place of all that the catalog has. */
    static void load(Sql sql, Path file) {
        Lists.reverse(MigrationScripts.tables()).forEach(table -> sql.update("DELETE FROM `" + table + "`"));
        Records.read(MoreFiles.asByteSource(file), new Loader(sql));
    }

    private static List<@Nullable Object> record(ResultSet row, int columns) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(columns + 1);
        values.add(ROW);
        for (int column = 1; column <= columns; column++) {
            values.add(row.getObject(column));
        }
        return values;
    }

    private static final class Loader implements Consumer<List<@Nullable Object>> {
        private final Sql sql;
        private final List<String> tables = MigrationScripts.tables();
        private String table = "";
        private String columns = "";
        private List<String> types = List.of();

        Loader(Sql sql) {
            this.sql = sql;
        }

        @Override
        public void accept(List<@Nullable Object> record) {
            if (ROW.equals(record.get(0))) {
                insert(record.subList(1, record.size()).toArray());
            } else if (TABLE.equals(record.get(0))) {
                begin(String.valueOf(record.get(1)), ValueCodec.list(record.get(2)));
            } else if (!record.equals(List.of(FORMAT, (long) StorageFormat.CURRENT))) {
                throw otherFormat();
            }
        }

        private void begin(String name, List<@Nullable Object> names) {
            Map<String, String> known = tables.contains(name) ? sql.columnTypes(name) : Map.of();
            if (!List.copyOf(known.keySet()).equals(names)) {
                throw otherFormat();
            }
            table = name;
            columns = String.join(", ", known.keySet());
            types = List.copyOf(known.values());
        }

        /** SQLite gives booleans as numbers, which PostgreSQL does not take. */
        private void insert(@Nullable Object[] values) {
            for (int column = 0; column < values.length; column++) {
                if (values[column] instanceof Long number && types.get(column).equals("bool")) {
                    values[column] = number != 0;
                }
            }
            sql.insert(table, columns, values);
        }

        private static TarnException otherFormat() {
            return new TarnException(
                    ErrorCode.UNSUPPORTED,
                    "The copy of the catalog has another format than this Tarn's",
                    "Use the Tarn that wrote it.");
        }
    }
}
