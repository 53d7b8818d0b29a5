package dev.tarn.lake.hive;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.tarn.catalog.HiveSchema;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.schema.Column;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** SHOW CREATE TABLE for a table of Hive's kind. One that Tarn could have made can be made again from it. */
public final class HiveText {
    private static final Map<String, String> FORMATS = Map.of(
            "ParquetHiveSerDe",
            "parquet",
            "LazySimpleSerDe",
            "text",
            "MultiDelimitSerDe",
            "text",
            "OpenCSVSerde",
            "csv",
            "JsonSerDe",
            "json");

    private HiveText() {}

    /** @param keys the partition columns, or an Iceberg table's transforms, as SQL */
    public static String createTable(ForeignTable table, List<Column> columns, List<String> keys) {
        boolean external = !table.stored().isManaged() || table.kind() == ForeignTable.Kind.LINK;
        return "CREATE " + (external ? "EXTERNAL " : "") + "TABLE "
                + Names.quote(table.name().name())
                + columns.stream()
                        .map(column -> "  " + Names.quote(column.name()) + " " + column.type()
                                + (column.nullable() ? "" : " NOT NULL") + comment(" ", column.comment()))
                        .collect(Collectors.joining(",\n", " (\n", "\n)"))
                + " ENGINE=" + table.engine()
                + comment("\n", table.comment())
                + (keys.isEmpty() ? "" : "\nPARTITION BY LIST (" + String.join(", ", keys) + ") ()")
                + properties(table).entrySet().stream()
                        .map(entry -> Names.quoteText(entry.getKey()) + " = "
                                + Names.quoteText(HiveSchema.masked(entry.getKey(), entry.getValue())))
                        .collect(Collectors.joining(",\n", "\nPROPERTIES (\n", "\n);"));
    }

    private static Map<String, String> properties(ForeignTable table) {
        StorageDescriptor storage = table.stored().storage();
        Map<String, String> parameters = table.stored().parameters();
        Map<String, String> options = new TreeMap<>(storage.serde().parameters());
        String serde = Encodings.simpleName(Strings.nullToEmpty(storage.serde().library()));
        switch (table.kind()) {
            case LINK -> {
                return new TreeMap<>(Map.of(
                        "database",
                        table.target().get(0),
                        "table",
                        table.target().get(1)));
            }
            case BROKER -> {
                Map<String, String> shown =
                        new TreeMap<>(Map.of("format", options.containsKey("field.delim") ? "csv" : "parquet"));
                options.putAll(parameters);
                Map.of(
                                ForeignTable.BROKER_NAME,
                                "broker_name",
                                ForeignTable.BROKER_PATH,
                                "path",
                                "field.delim",
                                "column_separator",
                                Encodings.LINE_END,
                                "line_delimiter")
                        .forEach((stored, typed) ->
                                Optional.ofNullable(options.get(stored)).ifPresent(value -> shown.put(typed, value)));
                return shown;
            }
            case SPARK -> options.put("spark.sql.sources.provider", table.provider());
            case HIVE -> {
                boolean known = List.of(Encodings.TEXT_INPUT, Encodings.PARQUET_INPUT)
                        .contains(String.valueOf(storage.inputFormat()));
                options.put(
                        HiveDefinition.FORMAT,
                        known
                                ? FORMATS.getOrDefault(serde, serde)
                                : Encodings.simpleName(String.valueOf(storage.inputFormat())));
                options.putAll(Maps.filterKeys(
                        parameters,
                        name -> name.matches(
                                "skip\\..*|parquet\\.column\\.index\\.access|transactional|storage_handler")));
                Optional.ofNullable(options.remove("colelction.delim"))
                        .ifPresent(item -> options.putIfAbsent("collection.delim", item));
                Optional.of(table.compression())
                        .filter(codec -> !codec.isEmpty())
                        .ifPresent(codec -> options.put("compression", codec));
            }
            default -> options.clear();
        }
        options.keySet().removeAll(List.of("serialization.format", "path"));
        options.put("location", table.location());
        return options;
    }

    private static String comment(String before, String text) {
        return text.isEmpty() ? "" : before + "COMMENT " + Names.quoteText(text);
    }
}
