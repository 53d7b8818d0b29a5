package dev.tarn.spark.sql;

import dev.tarn.query.plan.Plan;
import dev.tarn.schema.Column;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.spark.scalar.SparkScalars;
import dev.tarn.types.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tables that a statement reads, each as a view that exists for that one request. */
final class Inputs {
    private final SparkJob job;
    private final Map<Input, String> views = new LinkedHashMap<>();

    Inputs(SparkJob job) {
        this.job = job;
    }

    Map<Input, String> all() {
        return views;
    }

    Leaf scan(Plan.Scan scan, SparkScalars scalars) {
        List<Column> shown = scan.table().definition().columns();
        if (scan.withTombstones() && scan.table().definition().model().isUnique()) {
            throw SparkSql.unsupported("show_hidden_columns");
        }
        return new Leaf(view(Input.view(job.views().apply(scan)), scan.table().name()), i -> {
            Column column = scan.columns().get(i);
            if (shown.stream().noneMatch(other -> other.id() == column.id())) {
                throw SparkSql.unsupported("The hidden column " + column.name());
            }
            return ofView(SparkSql.identifier(column.name()), column.type(), scalars);
        });
    }

    /** All statements share one session, so the name has the statement's number. */
    String view(Input input, String table) {
        return views.computeIfAbsent(
                input, first -> "v" + job.id() + "_" + views.size() + "_" + table.replaceAll("\\W", "_"));
    }

    /** The Iceberg view has wider integers, its own names for members, and text for what Iceberg lacks. */
    private static String ofView(String column, DataType type, SparkScalars scalars) {
        DataType shown = withTextForCodes(type);
        boolean retyped = type.isNested()
                || type.is(DataType.Kind.TIMESTAMPTZ)
                || (type.isInteger() && type.bits() < Integer.SIZE);
        return scalars.cast(retyped ? SparkSql.typed(column, shown) : column, shown, type);
    }

    private static DataType withTextForCodes(DataType type) {
        return type.withTextFor(
                part -> part.isIp() || part.is(DataType.Kind.LARGEINT) || part.is(DataType.Kind.DECIMAL256));
    }
}
