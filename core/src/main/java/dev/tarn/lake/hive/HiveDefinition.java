package dev.tarn.lake.hive;

import com.google.common.base.Strings;
import com.google.common.base.Utf8;
import com.google.common.collect.Maps;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.catalog.hive.SerDe;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.lake.Wildcards;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Turns CREATE TABLE with ENGINE = hive or broker into the table that Hive would have stored.
 *
 * @param keys how many of the last columns are partition columns
 */
public record HiveDefinition(HiveName name, Owner owner, List<TableColumn> columns, int keys, String comment) {
    static final String FORMAT = "file_format";

    private static final List<String> OF_LINES =
            List.of("skip.header.line.count", "skip.footer.line.count", "serialization.encoding");
    private static final Map<String, List<String>> OPTIONS = Map.of(
            "parquet", List.of("parquet.column.index.access"),
            "text",
                    List.of(
                            "field.delim",
                            "collection.delim",
                            "mapkey.delim",
                            "escape.delim",
                            "serialization.null.format",
                            "serialization.escape.crlf",
                            "serialization.last.column.takes.rest",
                            "line.delim"),
            "csv", List.of("separatorChar", "quoteChar", "escapeChar"),
            "json", List.of());
    private static final List<String> OF_BROKER =
            List.of("broker_name", "path", "column_separator", "line_delimiter", "format");

    /** The properties hold no location. */
    public HiveTable hive(Map<String, String> properties, String location, boolean external) {
        Map<String, String> options = new TreeMap<>(properties);
        String format = Names.fold(Objects.requireNonNullElse(options.remove(FORMAT), "parquet"));
        List<String> known = new ArrayList<>(Optional.ofNullable(OPTIONS.get(format))
                .orElseThrow(() -> TarnException.unsupported(
                        "The file format '" + format + "'", null, "Use parquet, text, csv or json.")));
        known.addAll(format.equals("parquet") ? List.of() : OF_LINES);
        known.addAll(List.of("compression", FORMAT, "location"));
        requireKnown(options, known);
        if (!options.getOrDefault("line.delim", "\n").equals("\n")) {
            throw TarnException.unsupported(
                    "A line.delim other than \\n", null, "Hive has no other; a broker table takes line_delimiter.");
        }
        // Hive looks for these among the table's parameters.
        Map<String, String> parameters =
                new HashMap<>(Maps.filterKeys(options, option -> option.matches("skip\\..*|parquet\\..*|compression")));
        options.keySet().removeAll(parameters.keySet());
        if (format.equals("parquet") && parameters.containsKey("compression")) {
            parameters.put("parquet.compression", parameters.remove("compression"));
        }
        return table(storage(format, options, location), parameters, external);
    }

    /** The absolute form of each path, of which a broker table has at least one. */
    public static List<String> brokerPaths(Map<String, String> properties, HiveLake lake) {
        requireKnown(properties, OF_BROKER);
        for (String needed : OF_BROKER.subList(0, 2)) {
            if (properties.getOrDefault(needed, "").isBlank()) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "The property '" + needed + "' is missing",
                        "A broker table needs broker_name and path.");
            }
        }
        return BrokerPath.split(properties.getOrDefault("path", "")).stream()
                .map(lake::absolute)
                .toList();
    }

    /** What a broker table's path gives access to. */
    public static String folderOf(String brokerPath) {
        return BrokerPath.of(brokerPath).folder();
    }

    public HiveTable broker(Map<String, String> properties, List<String> paths) {
        String format = Names.fold(properties.getOrDefault("format", "csv"));
        if (!List.of("csv", "parquet").contains(format) || keys > 0) {
            throw TarnException.unsupported(
                    (keys > 0 ? "PARTITION BY" : "The format '" + format + "'") + " for a broker table",
                    null,
                    "Use ENGINE = hive.");
        }
        paths.forEach(path -> Wildcards.matcher(BrokerPath.of(path).pattern()));
        Map<String, String> parameters = new HashMap<>(Map.of(
                ForeignTable.BROKER_NAME,
                properties.getOrDefault("broker_name", ""),
                ForeignTable.BROKER_PATH,
                BrokerPath.join(paths)));
        String lineEnd = delimiter(properties, "line_delimiter", "\n");
        if (!lineEnd.equals("\n")) {
            parameters.put(Encodings.LINE_END, lineEnd);
        }
        BrokerPath first = BrokerPath.of(paths.get(0));
        StorageDescriptor storage = format.equals("parquet")
                ? storage(format, Map.of(), first.folder())
                : storage(
                        "text",
                        Map.of(
                                "field.delim",
                                delimiter(properties, "column_separator", "\t"),
                                "hive.lazysimple.extended_boolean_literal",
                                "true"),
                        first.folder());
        // Other engines know one folder and one kind of line, so they must not take the table for that.
        if (paths.size() > 1 || !first.pattern().matches("\\**") || !lineEnd.equals("\n")) {
            storage = new StorageDescriptor(
                    storage.columns(), first.folder(), Encodings.NO_INPUT, Encodings.NO_OUTPUT, storage.serde());
        }
        return table(storage, parameters, true);
    }

    /** A table that stands for another, which must have these columns. */
    public HiveTable link(ForeignTable target, String location) {
        for (TableColumn column : columns) {
            if (target.columns().stream().noneMatch(other -> Names.same(other.name(), column.name()))) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "The table " + target + " has no column '" + column.name() + "'",
                        "DESC lists its columns.");
            }
        }
        Map<String, String> parameters = new HashMap<>(Map.of(
                ForeignTable.LINK_DATABASE,
                target.name().database().name(),
                ForeignTable.LINK_TABLE,
                target.name().name()));
        if (!comment.isEmpty()) {
            parameters.put(ForeignTable.COMMENT, comment);
        }
        return new HiveTable(
                name,
                Encodings.unreadable(stored(columns.isEmpty() ? target.columns() : columns), location),
                List.of(),
                parameters,
                owner);
    }

    public static void requireKnown(Map<String, String> properties, List<String> known) {
        for (String property : properties.keySet()) {
            if (!known.contains(property)) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "Unknown table property '" + property + "'",
                        Spelling.suggest(property, known, "This table takes " + known + "."));
            }
        }
    }

    private HiveTable table(StorageDescriptor storage, Map<String, String> parameters, boolean external) {
        if (external) {
            parameters.put(HiveTable.EXTERNAL_PARAMETER, "TRUE");
        }
        if (!comment.isEmpty()) {
            parameters.put(ForeignTable.COMMENT, comment);
        }
        HiveTable table = new HiveTable(
                name, storage, stored(columns.subList(columns.size() - keys, columns.size())), parameters, owner);
        ForeignTable meant = new ForeignTable(table);
        NewFiles.codec(meant.encoding(storage), meant.compression());
        for (TableColumn column : meant.columns()) {
            DataType type = column.type().shown();
            if (!column.type().isReadable()
                    || (Encodings.CSV_SERDE.equals(storage.serde().library())
                            && (type.isNested() || type.is(DataType.Kind.VARBINARY)))) {
                throw TarnException.unsupported(
                        "The type " + column.type() + " in a table of this format", null, "Use STRING.");
            }
        }
        return table;
    }

    private StorageDescriptor storage(String format, Map<String, String> options, String location) {
        List<HiveColumn> own = stored(columns.subList(0, columns.size() - keys));
        if (format.equals("parquet")) {
            return new StorageDescriptor(
                    own,
                    location,
                    Encodings.PARQUET_INPUT,
                    "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat",
                    new SerDe(Encodings.PARQUET_SERDE, options));
        }
        Map<String, String> all = new HashMap<>(options);
        String separator = options.getOrDefault("field.delim", "");
        // Hive before 3 reads only the misspelt name.
        Optional.ofNullable(options.get("collection.delim")).ifPresent(item -> all.put("colelction.delim", item));
        String serde = switch (format) {
            case "csv" -> Encodings.CSV_SERDE;
            case "json" -> Encodings.JSON_SERDE;
            default ->
                Utf8.encodedLength(separator) > 1 && !separator.matches("\\d+")
                        ? Encodings.MULTI_SERDE
                        : Encodings.LAZY_SERDE;
        };
        return new StorageDescriptor(
                own,
                location,
                Encodings.TEXT_INPUT,
                "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
                new SerDe(serde, all));
    }

    /** As in a load, \x01 and \t may be typed out. */
    private static String delimiter(Map<String, String> properties, String name, String otherwise) {
        String typed = properties.getOrDefault(name, "");
        if (typed.matches("\\\\[xX](\\p{XDigit}{2})+")) {
            return new String(HexFormat.of().parseHex(typed.substring(2)), StandardCharsets.UTF_8);
        }
        if (typed.matches("\\d+")) {
            throw TarnException.unsupported("Digits as " + name, null, "");
        }
        return typed.isEmpty()
                ? otherwise
                : typed.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r");
    }

    private static List<HiveColumn> stored(List<TableColumn> columns) {
        return columns.stream()
                .map(column ->
                        new HiveColumn(column.name(), column.type().toString(), Strings.emptyToNull(column.comment())))
                .toList();
    }
}
