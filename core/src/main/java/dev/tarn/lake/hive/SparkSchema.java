package dev.tarn.lake.hive;

import com.google.common.base.Strings;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a table as Spark records them in its parameters. Hive's own may be a placeholder. */
final class SparkSchema {
    private static final String SCHEMA = "spark.sql.sources.schema";
    private static final Map<String, String> HIVE_NAMES =
            Map.of("byte", "tinyint", "short", "smallint", "long", "bigint", "integer", "int");

    private SparkSchema() {}

    /** The partition columns come last. Empty if the parameters hold no schema. */
    static Optional<List<TableColumn>> columns(Map<String, String> parameters) {
        String text = parameters.getOrDefault(SCHEMA, String.join("", numbered(parameters, SCHEMA + ".part.")));
        return Optional.ofNullable(JsonText.parse(text))
                .map(schema -> member(schema, "fields").children().stream()
                        .map(SparkSchema::column)
                        .toList());
    }

    static List<String> partitionColumns(Map<String, String> parameters) {
        return numbered(parameters, SCHEMA + ".partCol.");
    }

    static boolean isBucketed(Map<String, String> parameters) {
        return parameters.containsKey(SCHEMA + ".numBuckets");
    }

    /** The values of the parameters prefix0, prefix1 and so on. */
    static List<String> numbered(Map<String, String> parameters, String prefix) {
        return IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> parameters.get(prefix + i))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    private static TableColumn column(Json field) {
        Json metadata = member(field, "metadata");
        String declared = text(metadata, "__CHAR_VARCHAR_TYPE_STRING");
        return new TableColumn(
                String.valueOf(text(field, "name")),
                declared == null ? type(member(field, "type")) : HiveType.parse(declared),
                Strings.nullToEmpty(text(metadata, "comment")),
                text(metadata, "EXISTS_DEFAULT"),
                text(metadata, "CURRENT_DEFAULT"));
    }

    private static HiveType type(Json type) {
        if (type instanceof Json.Text name) {
            return HiveType.primitive(HIVE_NAMES.getOrDefault(name.value(), name.value()));
        }
        String kind = String.valueOf(text(type, "type"));
        return switch (kind) {
            case "array" -> HiveType.nested(kind, List.of(), List.of(type(member(type, "elementType"))));
            case "map" ->
                HiveType.nested(
                        kind, List.of(), List.of(type(member(type, "keyType")), type(member(type, "valueType"))));
            case "struct" -> {
                List<TableColumn> members = member(type, "fields").children().stream()
                        .map(SparkSchema::column)
                        .toList();
                yield HiveType.nested(
                        kind,
                        members.stream().map(TableColumn::name).toList(),
                        members.stream().map(TableColumn::type).toList());
            }
            default -> HiveType.primitive(kind);
        };
    }

    private static Json member(Json object, String key) {
        return Objects.requireNonNullElse(
                object instanceof Json.Members members ? members.get(key) : null, Json.Keyword.NULL);
    }

    private static @Nullable String text(Json object, String key) {
        return member(object, key) instanceof Json.Text text ? text.value() : null;
    }
}
