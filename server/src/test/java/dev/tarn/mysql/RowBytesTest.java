package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowBytesTest {
    private static final String VALUES = """
            SELECT n % 2 = 0, CAST(n % 128 AS TINYINT), CAST(n AS SMALLINT), nullif(CAST(n AS INT), 7), n * n * n * n * n,
              -9223372036854775807 - abs(n % 2), CAST(n * 0.01 AS DECIMAL(4,2)), CAST(n AS DECIMAL(9,0)),
              CAST(n * 0.0001 AS DECIMAL(18,18)), CAST(n * 0.00000000000000000001 AS DECIMAL(38,20)),
              CAST(n AS DECIMAL(38,16)), days_add(DATE '1970-01-01', CAST(n * 400 AS INT)),
              seconds_add(TIMESTAMP '1970-01-01 00:00:00', CAST(n * 99991 AS INT)),
              microseconds_add(TIMESTAMP '1970-01-01 00:00:00.000001', n * 999983), repeat('é', CAST(abs(n) % 9 AS INT)),
              CAST(microseconds_add(TIMESTAMP '1970-01-01 00:00:00.000001', n * 999983) AS DATETIME(2))
            FROM (SELECT number - 1500 AS n FROM numbers('number' = '3000')) t""";

    @Test
    void theEnginesMemoryGivesTheSameBytesAsObjectsDo(@TempDir Path data) {
        try (Warehouse warehouse = Warehouse.open(data);
                Session session = warehouse.session()) {
            for (BiFunction<List<Field>, Output, TextRow> protocol :
                    List.<BiFunction<List<Field>, Output, TextRow>>of(TextRow::new, BinaryRow::new)) {
                Result result = session.execute(VALUES);
                List<String> expected = bytes(Rows.of(result.fields(), result.toList()), protocol);
                assertThat(bytes(session.execute(VALUES), protocol))
                        .hasSize(3000)
                        .isEqualTo(expected);
            }
        }
    }

    private static List<String> bytes(Rows rows, BiFunction<List<Field>, Output, TextRow> protocol) {
        Output out = new Output();
        TextRow writer = protocol.apply(rows.fields(), out);
        List<String> written = new ArrayList<>();
        while (rows.next()) {
            out.cutTo(0);
            writer.write(rows);
            written.add(HexFormat.of().formatHex(out.array(), 0, out.size()));
        }
        return written;
    }
}
