package dev.tarn.formats;

import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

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
    private final boolean named;
    private final List<Field> fields = new ArrayList<>();
    private final List<String> folderColumns = new ArrayList<>();

    FileTable(List<FileScan> scans, boolean named) {
        this.scans = scans;
        this.named = named;
        Map<String, Field> all = new LinkedHashMap<>();
        for (FileScan.Column column : scans.get(0).columns()) {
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
    }

    /** Whether the files name their columns. If not, the columns stand for a table's by position. */
    public boolean named() {
        return named;
    }

    /** How many of the columns are the files' own. */
    public int fileColumns() {
        return fields.size() - folderColumns.size();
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

    /** The files one by one, in order. Slower to read than {@link #rows}. */
    public List<Part> parts() {
        return scans.stream()
                .map(scan -> Part.of(
                        new RowSource(select(group(scan), List.of(scan)), fields, scan.estimatedRows()), scan.place()))
                .toList();
    }

    private Group group(FileScan scan) {
        Map<String, FileScan.Column> own = new LinkedHashMap<>();
        scan.columns().forEach(column -> own.put(Names.fold(column.name()), column));
        List<String> values = new ArrayList<>();
        for (FileScan.Column wanted : scans.get(0).columns()) {
            FileScan.Column column = own.remove(Names.fold(wanted.name()));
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
        if (!own.isEmpty()) {
            throw differs(
                    scan,
                    "only the second has the column '"
                            + own.values().iterator().next().name() + "'");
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

    private static String folderValue(String name, List<FileScan> members) {
        List<String> values = members.stream()
                .map(scan -> scan.file().folderValues().entrySet().stream()
                        .filter(entry -> Names.same(entry.getKey(), name))
                        .map(entry -> EngineSql.literal(entry.getValue().orElse(null), DataType.STRING))
                        .findFirst()
                        .orElse(EngineSql.literal(null, DataType.STRING)))
                .toList();
        return values.stream().distinct().count() == 1
                ? values.get(0)
                : "[" + String.join(", ", values) + "][CAST(file_index AS BIGINT) + 1]";
    }
}
