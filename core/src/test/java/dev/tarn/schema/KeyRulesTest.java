package dev.tarn.schema;

import static dev.tarn.types.DataType.BIGINT;
import static dev.tarn.types.DataType.DATE;
import static dev.tarn.types.DataType.DOUBLE;
import static dev.tarn.types.DataType.INT;
import static dev.tarn.types.DataType.IPV6;
import static dev.tarn.types.DataType.LARGEINT;
import static dev.tarn.types.DataType.STRING;
import static dev.tarn.types.DataType.character;
import static dev.tarn.types.DataType.decimal;
import static dev.tarn.types.DataType.varchar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class KeyRulesTest {
    /** Columns, their short key if all are keys, and the keys inferred from them. */
    static Stream<Arguments> layouts() {
        return Stream.of(
                arguments(Columns.of(BIGINT, INT, DATE, INT), 3, 3),
                arguments(Columns.of(INT, varchar(500), INT), 2, 2),
                arguments(Columns.of(LARGEINT, LARGEINT, BIGINT), 2, 2),
                arguments(Columns.of(LARGEINT, LARGEINT, INT), 3, 3),
                arguments(Columns.of(LARGEINT, character(30), INT), 2, 1),
                arguments(Columns.of(character(40), INT), 1, 1),
                arguments(Columns.of(varchar(1), varchar(1)), 1, 1),
                arguments(Columns.of(LARGEINT, varchar(9), INT), 2, 2),
                arguments(Columns.of(LARGEINT, INT, varchar(9)), 3, 2),
                arguments(Columns.of(INT, INT, INT, character(40)), 3, 3),
                arguments(Columns.of(decimal(19, 0), IPV6, decimal(9, 0)), 3, 3),
                arguments(Columns.of(decimal(19, 0), IPV6, decimal(10, 0)), 2, 2),
                arguments(Columns.of(INT, DOUBLE, INT), 1, 1),
                arguments(Columns.of(INT, STRING), 1, 1),
                arguments(Columns.of(DOUBLE), 0, 0));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void countsShortKeyAndInferredKeys(List<Column> columns, int shortKey, int inferred) {
        assertThat(KeyRules.shortKeyCount(columns)).isEqualTo(shortKey);
        assertThat(KeyRules.inferredKeyCount(columns)).isEqualTo(inferred);
    }
}
