package dev.tarn.query.bind;

import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.SharedRows;
import dev.tarn.formats.TableSource;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The functions that stand in FROM. */
final class TableFunctions {
    private static final String COUNT = "number";
    private static final String CONSTANT = "const_value";

    private TableFunctions() {}

    static TableSource rows(String function, Map<String, String> properties, Environment environment) {
        if (List.of("s3", "local", "hdfs").contains(function)) {
            return TableSource.of(environment.files().read(function, properties), Optional::empty);
        }
        if (!function.equals("numbers")) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    "Unknown table function '" + function + "'",
                    Spelling.suggest(function, List.of("numbers", "s3", "local"), ""));
        }
        return numbers(properties);
    }

    private static TableSource numbers(Map<String, String> properties) {
        Map<String, Long> given = new HashMap<>();
        properties.forEach((name, value) -> {
            if (!List.of(COUNT, CONSTANT).contains(Names.fold(name))) {
                throw invalid("numbers() has no property '" + name + "'");
            }
            if (!(Conversions.fit(value, DataType.STRING, DataType.BIGINT, ZoneOffset.UTC) instanceof Long number)) {
                throw invalid("'" + value + "' is not a whole number");
            }
            given.put(Names.fold(name), number);
        });
        Long count = given.get(COUNT);
        if (count == null) {
            throw invalid("numbers() needs a count");
        }
        String value = given.containsKey(CONSTANT) ? EngineSql.literal(given.get(CONSTANT), DataType.BIGINT) : "range";
        RowSource rows = new RowSource(
                "SELECT " + value + " AS " + RowSource.column(0) + " FROM range(" + Math.max(count, 0) + ")",
                List.of(new Field(COUNT, DataType.BIGINT, false)),
                Math.max(count, 0));
        return TableSource.of(rows, () -> Optional.of(new SharedRows.Numbers(Math.max(count, 0), given.get(CONSTANT))));
    }

    private static TarnException invalid(String reason) {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, reason, "Write numbers(\"number\" = \"10\").");
    }
}
