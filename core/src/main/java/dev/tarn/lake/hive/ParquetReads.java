package dev.tarn.lake.hive;

import com.google.common.collect.Iterables;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.ZoneSql;
import dev.tarn.formats.Footer;
import dev.tarn.formats.InputFile;
import dev.tarn.formats.SharedParquet;
import dev.tarn.formats.SharedRows;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's columns in each Parquet file, by name in any letter case. A column that a file lacks is NULL. A value
 * is only ever widened: the engine by itself would cast a file's values to anything.
 */
record ParquetReads(Encoding.Parquet encoding, List<TableColumn> columns, EngineConnection engine, ZoneId zone) {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
    private static final Map<String, Integer> INTEGER_DIGITS = Map.of(
            "TINYINT",
            3,
            "UTINYINT",
            4,
            "SMALLINT",
            5,
            "USMALLINT",
            6,
            "INTEGER",
            10,
            "UINTEGER",
            11,
            "BIGINT",
            19,
            "UBIGINT",
            20);

    /** @param julian whether its writer counted old days in the Julian calendar */
    private record Kind(Footer footer, boolean julian) {}

    List<FileRead> open(List<InputFile> files) {
        List<Path> paths = files.stream().map(InputFile::path).toList();
        List<Footer> footers = Footer.of(paths, engine);
        Set<String> julian = julianFiles(paths);
        Map<Kind, FileRead.Shape> shapes = new HashMap<>();
        List<FileRead> reads = new ArrayList<>();
        for (InputFile file : files) {
            Kind kind = new Kind(
                    footers.get(reads.size()), julian.contains(file.path().toString()));
            reads.add(new FileRead(
                    file.path(), shapes.computeIfAbsent(kind, this::shape), 1 + file.bytes() / (4L * columns.size())));
        }
        return reads;
    }

    /** For each file, where another engine finds the table's columns. */
    List<List<SharedRows.Cells>> share(List<InputFile> files) {
        if (files.isEmpty()) {
            return List.of();
        }
        List<Path> paths = files.stream().map(InputFile::path).toList();
        boolean julian = !julianFiles(paths).isEmpty();
        return Footer.of(paths, engine).stream()
                .map(footer -> IntStream.range(0, columns.size())
                        .mapToObj(i -> cells(i, footer.children(), julian))
                        .toList())
                .toList();
    }

    private SharedRows.Cells cells(int position, List<Footer> held, boolean julian) {
        TableColumn column = columns.get(position);
        DataType type = column.type().shown();
        if (!column.type().isReadable()
                || type.contains(part -> part.is(DataType.Kind.CHAR) || (julian && part.isDate()))) {
            return new SharedRows.Opaque();
        }
        int index = encoding.byPosition() ? position : indexOf(column.name(), held);
        return index < 0 || index >= held.size()
                ? new SharedRows.Fixed(column.constant(column.absent(), zone))
                : SharedParquet.cells(held.get(index), type, true);
    }

    private Set<String> julianFiles(List<Path> files) {
        if (columns.stream().noneMatch(column -> column.type().shown().contains(DataType::isDate))) {
            return Set.of();
        }
        return engine.execute("""
                SELECT DISTINCT file_name FROM parquet_kv_metadata(%s)
                WHERE CAST(key AS VARCHAR) LIKE 'org.apache.spark.legacy%%'
                    OR (key = 'org.apache.spark.version' AND CAST(value AS VARCHAR) SIMILAR TO '[12][.].*')
                    OR (key = 'writer.date.proleptic' AND value = 'false')
                """.formatted(EngineSql.fileList(files))).stream()
                .map(row -> String.valueOf(row.get(0)))
                .collect(Collectors.toSet());
    }

    private FileRead.Shape shape(Kind file) {
        List<Footer> held = file.footer().children();
        List<String> values = new ArrayList<>();
        for (TableColumn column : columns) {
            DataType type = column.type().shown();
            int index = encoding.byPosition() ? values.size() : indexOf(column.name(), held);
            if (!column.type().isReadable()) {
                values.add(column.refused("has the type " + column.type(), type));
            } else if (index < 0 || index >= held.size()) {
                values.add(EngineSql.literal(column.constant(column.absent(), zone), type));
            } else {
                values.add(EngineSql.typed(
                        new Reading(column, file.julian(), zone)
                                .value(Footer.column(index), held.get(index), column.type()),
                        type));
            }
        }
        return new FileRead.Shape("read_parquet", "", held, values);
    }

    private static int indexOf(String name, List<Footer> nodes) {
        int exact = Iterables.indexOf(nodes, node -> node.name().equals(name));
        return exact >= 0 ? exact : Iterables.indexOf(nodes, node -> Names.same(node.name(), name));
    }

    private record Reading(TableColumn column, boolean julian, ZoneId zone) {
        String value(String sql, Footer node, HiveType type) {
            List<HiveType> parts = type.parts();
            if (type.is(DataType.Kind.STRUCT) && node.isStruct() && !node.repeated()) {
                return EngineSql.rebuilt(sql, parts.size(), i -> {
                    int index = indexOf(type.memberName(i), node.children());
                    return index < 0
                            ? EngineSql.literal(null, parts.get(i).shown())
                            : value(
                                    EngineSql.memberAt(sql, index),
                                    node.children().get(index),
                                    parts.get(i));
                });
            }
            if (type.is(DataType.Kind.ARRAY) && node.isList() && node.parts().size() == 1) {
                return EngineSql.eachOf(sql, item -> value(item, node.parts().get(0), parts.get(0)));
            }
            if (type.is(DataType.Kind.MAP) && node.isMap() && node.parts().size() == 2) {
                return EngineSql.eachOf(
                        "map_entries(" + sql + ")",
                        entry -> EngineSql.rebuilt(
                                entry,
                                2,
                                i -> value(
                                        EngineSql.memberAt(entry, i),
                                        node.parts().get(i),
                                        parts.get(i))));
            }
            String value = node.repeated() ? null : primitive(sql, node, type.shown());
            return value != null
                    ? value
                    : column.refused(
                            "is " + type + " in the table and " + node.engineType() + " in a file", type.shown());
        }

        private @Nullable String primitive(String sql, Footer node, DataType type) {
            String held = node.engineType();
            int digits = INTEGER_DIGITS.getOrDefault(held, Integer.MAX_VALUE);
            Matcher decimal = DECIMAL.matcher(held);
            boolean fits = held.equals("\"NULL\"")
                    || switch (type.kind()) {
                        // Hive and Impala store the small integers as plain INT32; a value that is too large fails the
                        // cast.
                        case TINYINT, SMALLINT, INT, BIGINT -> digits < Integer.MAX_VALUE;
                        case FLOAT -> held.equals("FLOAT");
                        case DOUBLE ->
                            held.equals("DOUBLE")
                                    || held.equals("FLOAT")
                                    || digits <= INTEGER_DIGITS.getOrDefault("UINTEGER", 0);
                        case DECIMAL ->
                            digits <= type.precision() - type.scale()
                                    || (decimal.matches() && Integer.parseInt(decimal.group(2)) <= type.scale());
                        case BOOLEAN -> held.equals("BOOLEAN");
                        default -> false;
                    };
            if (fits) {
                return sql;
            }
            if (type.isDate()) {
                return time(sql, node, type);
            }
            boolean isText = held.equals("VARCHAR") || held.equals("JSON");
            if (type.is(DataType.Kind.VARBINARY)) {
                return held.equals("BLOB") ? sql : isText ? "encode(" + sql + ")" : null;
            }
            String text = isText ? sql : held.equals("BLOB") ? "decode(" + sql + ")" : null;
            if (text == null || !type.isText()) {
                return null;
            }
            return type.is(DataType.Kind.CHAR) ? "rtrim(" + text + ", ' ')" : text;
        }

        private @Nullable String time(String sql, Footer node, DataType type) {
            String held = node.engineType();
            if (!held.equals("DATE") && !(type.is(DataType.Kind.DATETIME) && held.startsWith("TIMESTAMP"))) {
                return null;
            }
            boolean moment = node.int96() || held.contains("ZONE") || held.contains("TZ");
            String value = moment
                    ? ZoneSql.local("make_timestamptz(epoch_us(" + sql + "))", zone)
                    : EngineSql.typed(sql, type);
            // Before these days, the old writers' calendar and zone offsets differ from today's.
            String first = held.equals("DATE") ? "1582-10-15" : "1900-01-01";
            return julian
                    ? "CASE WHEN %1$s < DATE '%2$s' THEN %3$s ELSE %1$s END"
                            .formatted(
                                    value,
                                    first,
                                    column.refused("has a day before " + first + " in the Julian calendar", type))
                    : value;
        }
    }
}
