package dev.tarn.bench.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Iceberg's own reader finds what Tarn wrote, also when it prunes by Tarn's partitions and bounds. */
class WrittenByTarnTest {
    private static final int ROWS = 12;
    private static final List<AwkwardValues.Column> COLUMNS = AwkwardValues.columns();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | 1 | LOCALSORT BY (c14, c3)
            2 | 2 | PARTITION BY (truncate(8, c2), bucket(3, c9), hour(c11), truncate(2, c14), bucket(2, c15), c0)
            3 | 3 | PARTITION BY (c14, c8, month(c10), c12, bucket(5, c3), c6)
            """)
    void awkwardValuesComeBack(long seed, int format, String layout, @TempDir Path directory) {
        List<List<AwkwardValues.Value>> rows = rows(new Random(seed));
        try (SharedLake lake = new SharedLake(directory)) {
            String source = IntStream.range(0, ROWS)
                    .mapToObj(id -> select(id, rows.get(id)))
                    .collect(Collectors.joining(" UNION ALL "));
            lake.sql("CREATE TABLE lake.t " + layout + " TBLPROPERTIES ('format-version' = '" + format
                    + "') STORE AS (type => 'iceberg') AS " + source);
            List<String> seenByTarn = printed(lake);
            // Rewrites every file.
            lake.sql("UPDATE lake.t SET id = id + 0");
            assertThat(printed(lake)).containsExactlyElementsOf(seenByTarn);
            List<Record> read = lake.read("t", Expressions.alwaysTrue());
            assertThat(read).hasSize(ROWS);
            for (Record row : read) {
                int id = (Integer) row.getField("id");
                for (int i = 0; i < COLUMNS.size(); i++) {
                    assertThat(plain(row.get(i)))
                            .as("%s of row %d", COLUMNS.get(i).type(), id)
                            .isEqualTo(rows.get(id).get(i).expected());
                }
            }
            assertNoRowIsPruned(lake.load("t"), read);
            assertTarnFindsEachValue(lake, rows);
        }
    }

    private static List<String> printed(SharedLake lake) {
        return lake.sql("SELECT * FROM lake.t ORDER BY id").stream()
                .map(row -> Arrays.deepToString(row.toArray()))
                .toList();
    }

    /** Asks for all the values of a row at once: a wrong bound or partition of any column loses its file. */
    private static void assertNoRowIsPruned(Table table, List<Record> rows) {
        for (Record row : rows) {
            StructLike internal = new InternalRecordWrapper(table.schema().asStruct()).wrap(row);
            Expression filter = Expressions.alwaysTrue();
            for (int i = 0; i < row.size(); i++) {
                NestedField column = table.schema().columns().get(i);
                if (column.type().isPrimitiveType()) {
                    filter = Expressions.and(filter, is(column.name(), internal.get(i, Object.class)));
                }
            }
            assertThat(table.newScan().filter(filter).planFiles())
                    .as(filter.toString())
                    .hasSize(1);
        }
    }

    private static Expression is(String column, Object value) {
        if (value == null) {
            return Expressions.isNull(column);
        }
        return value instanceof Number number && Double.isNaN(number.doubleValue())
                ? Expressions.isNaN(column)
                : Expressions.equal(column, value);
    }

    private static void assertTarnFindsEachValue(SharedLake lake, List<List<AwkwardValues.Value>> rows) {
        for (int id = 0; id < ROWS; id++) {
            StringJoiner same = new StringJoiner(" AND ");
            for (int i = 0; i < COLUMNS.size(); i++) {
                if (COLUMNS.get(i)
                        .type()
                        .matches("BOOLEAN|TINYINT|INT|BIGINT|FLOAT|DOUBLE|DECIMAL.*|DATE.*|STRING|VARBINARY")) {
                    same.add("c" + i + " <=> " + cast(rows.get(id), i));
                }
            }
            assertThat(lake.sql("SELECT id FROM lake.t WHERE " + same)).containsExactly(List.of((long) id));
        }
    }

    private static List<List<AwkwardValues.Value>> rows(Random random) {
        return Stream.generate(() -> COLUMNS.stream()
                        .map(column -> random.nextInt(8) == 0
                                ? new AwkwardValues.Value("NULL", null)
                                : column.values().apply(random))
                        .toList())
                .limit(ROWS)
                .toList();
    }

    private static String select(int id, List<AwkwardValues.Value> row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> cast(row, i) + " AS c" + i)
                .collect(Collectors.joining(", ", "SELECT ", ", " + id + " AS id"));
    }

    private static String cast(List<AwkwardValues.Value> row, int index) {
        return "CAST(" + row.get(index).sql() + " AS " + COLUMNS.get(index).type() + ")";
    }

    private static Object plain(Object value) {
        return value instanceof Record struct
                ? IntStream.range(0, struct.size()).mapToObj(struct::get).toList()
                : value;
    }
}
