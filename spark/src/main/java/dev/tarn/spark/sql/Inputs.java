package dev.tarn.spark.sql;

import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.stream.IntStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import dev.tarn.query.plan.Plan;
import dev.tarn.formats.RowSource;
import dev.tarn.query.plan.Scalar;
import dev.tarn.formats.SharedRows;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.spark.scalar.SparkScalars;

/** The tables that a statement reads, each as a view that exists for that one request. */
final class Inputs {
    private static final int MOST_LISTED_ROWS = 10_000;

    private final SparkJob job;
    private final Map<SharedRows.Iceberg, Input> views = new LinkedHashMap<>();

    Inputs(SparkJob job) {
        this.job = job;
    }

    List<Input> all() {
        return List.copyOf(views.values());
    }

    Leaf scan(Plan.Scan scan, SparkScalars scalars) {
        List<Column> shown = scan.table().definition().columns();
        if (scan.withTombstones() && scan.table().definition().model().isUnique()) {
            throw SparkSql.unsupported("show_hidden_columns");
        }
        return new Leaf(view(job.views().apply(scan), scan.table().name()), i -> {
            Column column = scan.columns().get(i);
            if (shown.stream().noneMatch(other -> other.id() == column.id())) {
                throw SparkSql.unsupported("The hidden column " + column.name());
            }
            return ofView(SparkSql.identifier(column.name()), column.type(), scalars);
        });
    }

    Leaf source(Plan.Source source, SparkScalars scalars) {
        SharedRows rows = job.query()
                .sources()
                .apply(source)
                .orElseThrow(() -> SparkSql.unsupported("Reading " + source.description()));
        if (rows instanceof SharedRows.Numbers numbers) {
            String value = numbers.constant() == null ? "id" : SparkSql.typed("'" + numbers.constant() + "'", DataType.BIGINT);
            return new Leaf("range(" + numbers.count() + ")", i -> value);
        }
        if (rows instanceof SharedRows.Listed listed) {
            return listed(listed.rows(), source.description(), scalars);
        }
        throw SparkSql.unsupported("Reading " + source.description());
    }

    private Leaf listed(RowSource source, String description, SparkScalars scalars) {
        List<Field> fields = source.fields();
        List<List<@Nullable Object>> rows = job.engine()
                .query(source.sql() + " LIMIT " + (MOST_LISTED_ROWS + 1), fields)
                .toList();
        if (rows.size() > MOST_LISTED_ROWS) {
            throw SparkSql.unsupported("Reading over " + MOST_LISTED_ROWS + " rows of " + description);
        }
        List<List<Scalar>> constants = rows.stream()
                .map(row -> IntStream.range(0, fields.size())
                        .<Scalar>mapToObj(i -> new Scalar.Constant(row.get(i), fields.get(i).type()))
                        .toList())
                .toList();
        List<DataType> types = fields.stream().map(Field::type).toList();
        return new Leaf("(" + ValuesSql.of(constants, types, scalars) + ")", RowSource::column);
    }

    /** All statements share one session, so the name has the statement's number. */
    private String view(SharedRows.Iceberg table, String name) {
        String plain = name.replaceAll("\\W", "_");
        return views.computeIfAbsent(
                        table, first -> Input.iceberg("v" + job.id() + "_" + views.size() + "_" + plain, first))
                .name();
    }

    /** The Iceberg view has wider integers, its own names for members, and text for what Iceberg lacks. */
    private static String ofView(String column, DataType type, SparkScalars scalars) {
        if (type.isIp()) {
            return scalars.cast(column, DataType.STRING, type);
        }
        if (type.contains(DataType::isIp)) {
            throw SparkSql.unsupported("A column of type " + type);
        }
        return switch (type.kind()) {
            case TINYINT, SMALLINT, LARGEINT, DECIMAL256, TIMESTAMPTZ, ARRAY, MAP, STRUCT -> SparkSql.typed(column, type);
            default -> column;
        };
    }
}
