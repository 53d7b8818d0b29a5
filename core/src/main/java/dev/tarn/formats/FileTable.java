package dev.tarn.formats;

import com.google.common.collect.Lists;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Files with the same columns, in any order, as one table. The columns that their folders give come last. */
public final class FileTable {
    /**
     * One file, for finding a row that was rejected.
     *
     * @param numbered the table's columns, then a BIGINT that counts the file's rows from 1
     * @param place turns that number into words, such as "line 7 of 'raw/sales.csv'"; it may read the file again
     */
    public record Part(RowSource numbered, LongFunction<String> place) {
        public static Part of(RowSource rows, LongFunction<String> place) {
            List<Field> fields = new ArrayList<>(rows.fields());
            fields.add(new Field("row", DataType.BIGINT));
            String sql = "SELECT *, row_number() OVER () AS "
                    + RowSource.column(rows.fields().size()) + " FROM (" + rows.sql() + ")";
            return new Part(new RowSource(sql, fields, rows.estimatedRows()), place);
        }
    }

    private record Group(FileScan.Call call, List<String> values) {}

    private final List<FileScan> scans;
    private final List<FileScan.Column> own;
    private final boolean named;
    private final List<Field> fields = new ArrayList<>();
    private final List<String> folderColumns = new ArrayList<>();

    FileTable(List<FileScan> scans, boolean named) {
        this.scans = scans;
        this.named = named;
        own = scans.get(0).columns();
        Map<String, Field> all = new LinkedHashMap<>();
        for (FileScan.Column column : own) {
            all.put(Names.fold(column.name()), new Field(column.name(), column.type()));
        }
        for (FileScan scan : scans) {
            for (String name : scan.file().folderValues().keySet()) {
                if (all.putIfAbsent(Names.fold(name), new Field(name, DataType.STRING)) == null) {
                    folderColumns.add(name);
                }
            }
        }
        fields.addAll(all.values());
        if (marked()) {
            fields.addAll(List.of(new Field("line", DataType.BIGINT), new Field("flaw", DataType.STRING)));
        }
    }

    /** Other readings of some of the same files, with the columns in the same order. */
    private FileTable(FileTable whole, List<FileScan> others) {
        scans = others;
        named = whole.named;
        own = whole.own;
        fields.addAll(whole.fields);
        folderColumns.addAll(whole.folderColumns);
    }

    /** Whether the files name their columns. If not, the columns stand for a table's by position. */
    public boolean named() {
        return named;
    }

    /** How many of the columns are the files' own. */
    public int fileColumns() {
        return own.size();
    }

    /** The files' columns and their folders', without the marks. */
    public List<Field> columns() {
        return fields.subList(0, fileColumns() + folderColumns.size());
    }

    /** Whether the rows end with the two columns of {@link Care#MARKED}. */
    public boolean marked() {
        return scans.get(0).marked();
    }

    /** What the first file calls one of its own columns. Unlike the column's name, it may be empty or repeat. */
    public String heading(int column) {
        return own.get(column).heading();
    }

    /** The names of the files, in the order of {@link #parts}. */
    public List<String> fileNames() {
        return scans.stream().map(scan -> scan.file().name()).toList();
    }

    /** The files with these places in the order of {@link #parts}, of which there is at least one. */
    public FileTable only(List<Integer> files) {
        return new FileTable(this, files.stream().map(scans::get).toList());
    }

    /** Changes the SQL of text columns, which are given by their names, in each file as its function says. */
    public FileTable rewritten(List<BinaryOperator<String>> sqlByNameAndSql) {
        List<FileScan> changed = new ArrayList<>();
        for (FileScan scan : scans) {
            BinaryOperator<String> rewrite = sqlByNameAndSql.get(changed.size());
            changed.add(scan.with(scan.columns().stream()
                    .map(old -> new FileScan.Column(
                            old.name(), old.type(), rewrite.apply(old.name(), old.sql()), old.heading()))
                    .toList()));
        }
        return new FileTable(this, changed);
    }

    public RowSource rows() {
        Map<Group, List<FileScan>> groups = new LinkedHashMap<>();
        for (FileScan scan : scans) {
            groups.computeIfAbsent(group(scan), group -> new ArrayList<>()).add(scan);
        }
        String sql = groups.entrySet().stream()
                .map(group -> select(group.getKey(), group.getValue()))
                .collect(Collectors.joining(" UNION ALL "));
        return new RowSource(
                sql, fields, scans.stream().mapToLong(FileScan::estimatedRows).sum());
    }

    /** For Parquet files. Those that Tarn had to unpack have no location. */
    public Optional<SharedRows> share(Function<InputFile, Optional<String>> locations, EngineConnection engine) {
        SharedParquet shared = new SharedParquet();
        Iterator<Footer> footers =
                Footer.of(Lists.transform(scans, FileScan::path), engine).iterator();
        for (FileScan scan : scans) {
            Optional<String> location = locations.apply(scan.file());
            if (location.isEmpty()) {
                return Optional.empty();
            }
            List<Footer> held = footers.next().children();
            List<SharedRows.Cells> columns = new ArrayList<>();
            for (FileScan.Column column : own) {
                columns.add(held.stream()
                        .filter(node -> Names.same(node.name(), column.name()))
                        .map(node -> SharedParquet.cells(node, column.type(), false))
                        .findFirst()
                        .orElseGet(SharedRows.Opaque::new));
            }
            folderColumns.forEach(name -> columns.add(new SharedRows.Fixed(folderValue(name, scan))));
            shared.add(location.get(), columns);
        }
        return shared.rows();
    }

    /** The files one by one, in order. Slower to read than {@link #rows}. */
    public List<Part> parts() {
        return scans.stream()
                .map(scan -> Part.of(
                        new RowSource(select(group(scan), List.of(scan)), fields, scan.estimatedRows()), scan.place()))
                .toList();
    }

    private Group group(FileScan scan) {
        Map<String, FileScan.Column> left = new LinkedHashMap<>();
        scan.columns().forEach(column -> left.put(Names.fold(column.name()), column));
        List<String> values = new ArrayList<>();
        for (FileScan.Column wanted : own) {
            FileScan.Column column = left.remove(Names.fold(wanted.name()));
            if (column == null) {
                throw differs(scan, "only the first has the column '" + wanted.name() + "'");
            }
            if (!column.type().equals(wanted.type())) {
                throw differs(
                        scan,
                        "the column '%s' is %s in the first and %s in the second"
                                .formatted(wanted.name(), wanted.type(), column.type()));
            }
            values.add(column.sql());
        }
        if (!left.isEmpty()) {
            throw differs(
                    scan,
                    "only the second has the column '"
                            + left.values().iterator().next().name() + "'");
        }
        return new Group(scan.call(), values);
    }

    private TarnException differs(FileScan scan, String how) {
        return new TarnException(
                ErrorCode.INVALID_FILE,
                "The files '" + scans.get(0).file().name() + "' and '"
                        + scan.file().name() + "' differ: " + how,
                "Read them apart, and join the results with UNION ALL.");
    }

    private String select(Group group, List<FileScan> members) {
        List<String> values = new ArrayList<>(group.values());
        folderColumns.forEach(name -> values.add(folderValue(name, members)));
        if (marked()) {
            values.add(EngineSql.typed(FileScan.column(Care.LINE), DataType.BIGINT));
            values.add(FileScan.column(Care.FLAW));
        }
        StringJoiner items = new StringJoiner(", ");
        for (int i = 0; i < values.size(); i++) {
            items.add(values.get(i) + " AS " + RowSource.column(i));
        }
        FileScan.Call call = group.call();
        return "SELECT " + items + " FROM " + call.function() + "("
                + EngineSql.fileList(members.stream().map(FileScan::path).toList())
                + ", hive_partitioning = false" + call.options() + ") AS file("
                + String.join(", ", FileScan.columns(call.schema().size())) + ")"
                + (call.filter().isEmpty() ? "" : " WHERE " + call.filter());
    }

    private static @Nullable String folderValue(String name, FileScan scan) {
        return scan.file().folderValues().entrySet().stream()
                .filter(entry -> Names.same(entry.getKey(), name))
                .findFirst()
                .flatMap(Map.Entry::getValue)
                .orElse(null);
    }

    private static String folderValue(String name, List<FileScan> members) {
        List<String> values = members.stream()
                .map(scan -> EngineSql.literal(folderValue(name, scan), DataType.STRING))
                .toList();
        return values.stream().distinct().count() == 1
                ? values.get(0)
                : "[" + String.join(", ", values) + "][CAST(file_index AS BIGINT) + 1]";
    }
}
