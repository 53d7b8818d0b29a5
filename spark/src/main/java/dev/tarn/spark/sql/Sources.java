package dev.tarn.spark.sql;

import com.google.common.collect.Range;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.SharedRows;
import dev.tarn.formats.SharedRows.Cells;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.spark.scalar.SparkScalars;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The tables outside the warehouse that a statement reads. Spark opens those that it reads as Tarn does. Tarn reads any
 * other itself, and sends the rows if they are few.
 *
 * @param explained whether the SQL is only shown, and so must not hold those rows: a view may hide them from its reader
 */
record Sources(SparkJob job, Inputs inputs, boolean explained) {
    private static final int MOST_SENT_ROWS = 10_000;
    private static final int MOST_SENT_CHARACTERS = 16 << 20;

    /** Each is a view, and Spark plans many views slowly. */
    private static final int MOST_GROUPS = 1000;

    /** @param used the indexes of the columns that the query reads */
    Leaf leaf(Plan.Source source, List<Integer> used, SparkScalars scalars) {
        SharedRows rows =
                source.table().share(() -> job.query().wanted().apply(source)).orElse(null);
        List<DataType> types = source.outputs().stream().map(Symbol::type).toList();
        if (rows instanceof SharedRows.Numbers numbers) {
            String value = numbers.constant() == null
                    ? "id"
                    : scalars.render(new Scalar.Constant(numbers.constant(), DataType.BIGINT));
            return new Leaf("range(" + numbers.count() + ")", i -> value);
        }
        if (rows instanceof SharedRows.Iceberg table && areShared(table.columns(), used)) {
            return new Leaf(
                    inputs.view(Input.iceberg(table.metadataLocation(), table.snapshot()), source.description()), i -> {
                        String value = value(table.columns().get(i), types.get(i), scalars);
                        // Iceberg takes filters on bare columns only, and Spark would drop "+ 0".
                        return table.unfiltered().contains(i) ? "(" + value + " | 0)" : value;
                    });
        }
        if (rows instanceof SharedRows.Parquet parquet
                && Range.closed(1, MOST_GROUPS).contains(parquet.files().size())
                && parquet.files().keySet().stream().allMatch(columns -> areShared(columns, used))) {
            StringJoiner groups = new StringJoiner(" UNION ALL ", "(", ")");
            parquet.files().forEach((columns, paths) -> {
                String view = inputs.view(Input.parquet(paths, schema(columns, types, used)), source.description());
                groups.add(select(used, i -> value(columns.get(i), types.get(i), scalars)) + " FROM " + view);
            });
            return new Leaf(groups.toString(), RowSource::column);
        }
        return sent(source, used, scalars);
    }

    private static boolean areShared(List<Cells> columns, List<Integer> used) {
        return used.stream().map(columns::get).noneMatch(SharedRows.Opaque.class::isInstance);
    }

    private static String select(List<Integer> used, IntFunction<String> value) {
        StringJoiner items = new StringJoiner(", ", "SELECT ", "").setEmptyValue("SELECT true");
        used.forEach(i -> items.add(value.apply(i) + " AS " + RowSource.column(i)));
        return items.toString();
    }

    /** Spark wants a column even to count rows, and gives NULL for one that a file lacks. */
    private static String schema(List<Cells> columns, List<DataType> types, List<Integer> used) {
        StringJoiner schema = new StringJoiner(", ").setEmptyValue("`no column` BOOLEAN");
        for (int i : used) {
            if (columns.get(i) instanceof SharedRows.Stored stored) {
                schema.add(SparkSql.identifier(stored.name()) + " " + storedType(types.get(i)));
            }
        }
        return schema.toString();
    }

    /** Spark reads every form of timestamp as a moment, which its session shows in UTC. */
    private static String storedType(DataType type) {
        return switch (type.kind()) {
            case DATETIME -> "TIMESTAMP_LTZ";
            case ARRAY -> "ARRAY<" + storedType(type.child(0)) + ">";
            case MAP -> "MAP<" + storedType(type.child(0)) + ", " + storedType(type.child(1)) + ">";
            case STRUCT ->
                type.children().stream()
                        .map(member -> SparkSql.identifier(member.name()) + ": " + storedType(member.type()))
                        .collect(Collectors.joining(", ", "STRUCT<", ">"));
            default -> SparkSql.type(type);
        };
    }

    private String value(Cells cells, DataType type, SparkScalars scalars) {
        return cells instanceof SharedRows.Stored stored
                ? shown(SparkSql.identifier(stored.name()), type, stored.zoned(), 0)
                : scalars.render(new Scalar.Constant(((SharedRows.Fixed) cells).value(), type));
    }

    private String shown(String sql, DataType type, boolean zoned, int depth) {
        String part = "part" + depth;
        return switch (type.kind()) {
            case DATETIME ->
                zoned
                        ? "convert_timezone('UTC', %s, %s)"
                                .formatted(SparkSql.text(job.call().zone().getId()), SparkSql.typed(sql, type))
                        : SparkSql.typed(sql, type);
            case ARRAY, MAP ->
                "transform(%s, %s -> %s)"
                        .formatted(
                                type.is(DataType.Kind.MAP) ? "map_entries(" + sql + ")" : sql,
                                part,
                                shown(part, type.entry(), zoned, depth + 1));
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i -> {
                            String member = sql + "."
                                    + SparkSql.identifier(type.children().get(i).name());
                            return SparkSql.text(SparkSql.member(i)) + ", "
                                    + shown(member, type.child(i), zoned, depth);
                        })
                        .collect(Collectors.joining(
                                ", ", "CASE WHEN " + sql + " IS NOT NULL THEN named_struct(", ") END"));
            default -> sql;
        };
    }

    private Leaf sent(Plan.Source source, List<Integer> used, SparkScalars scalars) {
        RowSource whole =
                source.table().read(() -> job.query().wanted().apply(source)).rows();
        List<Field> fields = used.isEmpty()
                ? List.of(new Field("", DataType.BOOLEAN))
                : used.stream().map(whole.fields()::get).toList();
        String sql = select(used, RowSource::column) + " FROM (" + whole.sql() + ")";
        List<List<Scalar>> rows = new ArrayList<>();
        long characters = 0;
        try (Rows read = job.engine().query(sql, fields)) {
            while (read.next()) {
                List<Scalar> row = new ArrayList<>();
                for (Field field : fields) {
                    characters += String.valueOf(read.text(row.size())).length();
                    row.add(new Scalar.Constant(read.get(row.size()), field.type()));
                }
                rows.add(row);
                if (rows.size() > MOST_SENT_ROWS || characters > MOST_SENT_CHARACTERS) {
                    throw tooLarge(source);
                }
            }
        }
        List<DataType> types = fields.stream().map(Field::type).toList();
        String values = explained ? "the rows of " + source.description() : ValuesSql.of(rows, types, scalars);
        return new Leaf("(" + values + ")", i -> RowSource.column(used.indexOf(i)));
    }

    private static TarnException tooLarge(Plan.Source source) {
        return TarnException.unsupported(
                "Reading " + source.description() + " on Spark",
                null,
                "Spark cannot read it as Tarn does, and Tarn sends at most %d rows or %d MB. Load it into a table first."
                        .formatted(MOST_SENT_ROWS, MOST_SENT_CHARACTERS >> 20));
    }
}
