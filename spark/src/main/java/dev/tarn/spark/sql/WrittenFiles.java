package dev.tarn.spark.sql;

import dev.tarn.query.plan.Plan;
import dev.tarn.query.scan.Address;
import dev.tarn.schema.Column;
import dev.tarn.spark.scalar.SparkScalars;
import dev.tarn.types.DataType;
import dev.tarn.write.LoadCluster;
import java.util.stream.Collectors;

/** Data files that Spark has just written, as the rows of a scan. Each one's name starts with its partition's id. */
record WrittenFiles(LoadCluster.Written files, String view) {
    private static final String PARTITION =
            "CAST(substring_index(substring_index(input_file_name(), '/', -1), '-', 1) AS BIGINT)";

    Input input() {
        return Input.parquet(
                files.addresses(),
                files.columns().stream()
                        .map(column -> column.physicalName() + " " + SparkSql.type(stored(column.type())))
                        .collect(Collectors.joining(", ")));
    }

    Leaf scan(Plan.Scan scan, SparkScalars scalars) {
        return new Leaf(
                "(SELECT *, " + PARTITION + " AS " + Address.PARTITION.physicalName() + " FROM " + view + ")", i -> {
                    Column column = scan.columns().get(i);
                    DataType stored = stored(column.type());
                    return stored.equals(column.type())
                            ? column.physicalName()
                            : scalars.cast(column.physicalName(), stored, column.type());
                });
    }

    /** The files hold the widest numbers as their text. */
    private static DataType stored(DataType type) {
        return type.withTextFor(part -> part.is(DataType.Kind.LARGEINT) || part.is(DataType.Kind.DECIMAL256));
    }
}
