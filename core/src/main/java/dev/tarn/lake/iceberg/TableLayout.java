package dev.tarn.lake.iceberg;

import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.LakeClauses;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types.NestedField;

/** What the clauses of CREATE TABLE mean for an Iceberg table with this schema. */
record TableLayout(Schema schema, LakeClauses clauses) {
    /** DROP TABLE deletes only tables that have this property. */
    static final String CREATOR = "tarn.created";

    /** Iceberg's own defaults give up on a commit sooner than a few busy writers need. */
    private static final Map<String, String> DEFAULTS = Map.of(
            TableProperties.COMMIT_NUM_RETRIES,
            "30",
            TableProperties.COMMIT_MIN_RETRY_WAIT_MS,
            "10",
            TableProperties.COMMIT_MAX_RETRY_WAIT_MS,
            "1000");

    /** Properties that Tarn can follow only with this value. */
    private static final Map<String, String> FIXED = Map.of(
            TableProperties.DEFAULT_FILE_FORMAT, "parquet",
            TableProperties.DELETE_MODE, "copy-on-write",
            TableProperties.UPDATE_MODE, "copy-on-write",
            TableProperties.OBJECT_STORE_ENABLED, "false",
            TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "false",
            TableProperties.METADATA_COMPRESSION, "none",
            TableProperties.AVRO_COMPRESSION, "gzip");

    private static final Pattern REFUSED = Pattern.compile(
            "write\\.(data|metadata|folder-storage|object-storage)\\.path|write\\.location-provider\\..*|encryption\\..*");

    PartitionSpec spec() {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        for (Expression key : clauses.partitionBy()) {
            try {
                Failures.checking(
                        ErrorCode.INVALID_DEFINITION,
                        "List each column or transform once, and give a transform a column of a type that it takes.",
                        () -> add(key, spec).build());
            } catch (TarnException invalid) {
                throw invalid.at(key.position());
            }
        }
        return spec.build();
    }

    SortOrder order() {
        SortOrder.Builder order = SortOrder.builderFor(schema);
        return Failures.checking(ErrorCode.INVALID_DEFINITION, "Sort by other columns.", () -> {
            clauses.localSortBy().forEach(key -> order.asc(column("Sort", key.text(), key.position())));
            return order.build();
        });
    }

    Map<String, String> properties() {
        clauses.tableProperties().forEach((name, value) -> {
            if (name.equals(TableProperties.DEFAULT_WRITE_METRICS_MODE)
                    || name.startsWith(TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX)) {
                Failures.checking(
                        ErrorCode.INVALID_PROPERTY,
                        "Give none, counts, truncate(n) or full.",
                        () -> MetricsModes.fromString(value));
            }
            if (REFUSED.matcher(name).matches() || !Names.same(FIXED.getOrDefault(name, value), value)) {
                throw TarnException.unsupported(
                        "The table property '" + name + "' = '" + value + "'", null, "Remove it.");
            }
            if (name.equals(TableProperties.FORMAT_VERSION)
                    && !List.of("1", "2", "3").contains(value)) {
                throw TarnException.unsupported("Iceberg's format version '" + value + "'", null, "Use 1, 2 or 3.");
            }
            if (name.matches(".*[.-](bytes|ms|retries|keep|max|count-to-merge)")
                    && !value.matches(name.endsWith("bytes") ? "[1-9]\\d{0,17}" : "\\d{1,18}")) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "The table property '" + name + "' cannot be '" + value + "'",
                        "Give a whole number, which for a size is above 0.");
            }
        });
        Map<String, String> properties = new HashMap<>(DEFAULTS);
        properties.putAll(clauses.tableProperties());
        properties.put(CREATOR, "true");
        return properties;
    }

    private PartitionSpec.Builder add(Expression key, PartitionSpec.Builder spec) {
        if (!(key instanceof Expression.Call call)) {
            return spec.identity(source(key));
        }
        List<Expression> arguments = call.arguments();
        return switch (Names.fold(call.function()) + "/" + arguments.size()) {
            case "identity/1" -> spec.identity(source(arguments.get(0)));
            case "year/1" -> spec.year(source(arguments.get(0)));
            case "month/1" -> spec.month(source(arguments.get(0)));
            case "day/1" -> spec.day(source(arguments.get(0)));
            case "hour/1" -> spec.hour(source(arguments.get(0)));
            case "bucket/2" -> spec.bucket(source(arguments.get(1)), width(arguments.get(0)));
            case "truncate/2" -> spec.truncate(source(arguments.get(1)), width(arguments.get(0)));
            default -> throw notATransform(key);
        };
    }

    private String source(Expression argument) {
        if (argument instanceof Expression.Column column && column.parts().size() == 1) {
            return column("Partition", column.name(), column.position());
        }
        throw notATransform(argument);
    }

    private static int width(Expression argument) {
        if (argument instanceof Expression.Literal literal
                && literal.value() instanceof Long number
                && number > 0
                && number <= Integer.MAX_VALUE / 2) {
            return number.intValue();
        }
        throw notATransform(argument);
    }

    private String column(String role, String typed, Position position) {
        List<String> names = schema.columns().stream().map(NestedField::name).toList();
        return names.stream()
                .filter(name -> Names.same(name, typed))
                .findFirst()
                .orElseThrow(() -> new TarnException(
                        ErrorCode.UNKNOWN_COLUMN,
                        role + " column " + typed + " is not in the SELECT list of CTAS!",
                        position,
                        Spelling.suggest(typed, names, "Make it a column of the table.")));
    }

    private static TarnException notATransform(Expression place) {
        return new TarnException(
                ErrorCode.INVALID_DEFINITION,
                "This is not a partition transform",
                place.position(),
                "Write a column c, or identity(c), year(c), month(c), day(c), hour(c), bucket(n, c) or truncate(n, c), with n above 0.");
    }
}
