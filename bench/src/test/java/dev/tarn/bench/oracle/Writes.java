package dev.tarn.bench.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes statements that change a table's rows. */
final class Writes {
    /** A write that seems to have this many rows makes files, though a filter leaves few of them. */
    private static final int FILE_ROWS = 101;

    private final Schema schema;
    private final Dice dice;
    private final Table table;

    Writes(Schema schema, Table table) {
        this.schema = schema;
        this.dice = schema.dice;
        this.table = table;
    }

    Change any() {
        return switch (dice.below(10)) {
            case 0, 1 -> delete();
            case 2, 3 -> table.model.isUnique() ? update() : insert();
            case 4 -> table.model.isUnique() ? insert(List.of("__DORIS_DELETE_SIGN__")) : delete();
            default -> insert();
        };
    }

    Change insert() {
        return insert(List.of());
    }

    /**
     * The engine computes otherwise from 16 rows on, and where none is NULL. Each column takes a few neighbouring values, so that the bounds of files differ and have gaps. */
    private Change insert(List<String> flags) {
        List<Supplier<String>> columns =
                new ArrayList<>(table.columns.stream().map(this::narrowValues).toList());
        flags.forEach(flag -> columns.add(() -> dice.oneOf("0", "1")));
        List<String> rows = dice.times(
                2,
                dice.chance(25) ? 40 : 8,
                () -> columns.stream().map(Supplier::get).collect(Collectors.joining(", ", "(", ")")));
        String values = "VALUES " + String.join(", ", rows);
        String names =
                Column.names(table.columns) + flags.stream().map(", "::concat).collect(Collectors.joining());
        String asFile =
                "SELECT v.* FROM (%s) v, numbers('number' = '%d') WHERE number = 0".formatted(values, FILE_ROWS);
        return Change.of("INSERT INTO " + table.name + " (" + names + ") " + (dice.chance(65) ? asFile : values));
    }

    private Supplier<String> narrowValues(Column column) {
        int first = dice.chance(35) ? 0 : dice.below(column.values.size());
        List<String> near = column.values.subList(first, Math.min(column.values.size(), first + dice.between(1, 7)));
        List<String> values = dice.some(near, 2, 6);
        int percentNull = column.nullable ? dice.pick(List.of(0, 0, 0, 10, 25, 25, 40, 100)) : 0;
        return () -> dice.chance(percentNull) ? "NULL" : column.type.typed(dice.pick(values));
    }

    private Change delete() {
        List<Column> tested = table.columns(column -> column.key || table.model != Table.Model.AGGREGATE);
        String condition = condition(tested) + " AND " + condition(tested);
        return Change.leaving(
                "SELECT * FROM %s WHERE (%s) IS NOT TRUE".formatted(table.name, condition),
                "DELETE FROM %s WHERE %s".formatted(table.name, condition));
    }

    private Change update() {
        List<Column> free = table.columns(column -> !column.key && !table.sequence.equals(Optional.of(column)));
        if (free.isEmpty()) {
            return insert();
        }
        Column column = dice.pick(free);
        String value = column.type.typed(dice.pick(column.values));
        String condition = condition(table.columns);
        return Change.leaving(
                "SELECT * REPLACE (if(%1$s, %2$s, %3$s) AS %3$s) FROM %4$s"
                        .formatted(condition, value, column.name, table.name),
                "UPDATE %s SET %s = %s WHERE %s".formatted(table.name, column.name, value, condition));
    }

    private String condition(List<Column> columns) {
        return new Expressions(new Draft(schema, 0), table.terms(columns))
                .conditions()
                .simple()
                .sql();
    }
}
