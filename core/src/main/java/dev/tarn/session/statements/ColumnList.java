package dev.tarn.session.statements;

import dev.tarn.syntax.tree.Identifier;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The columns that a statement lists as its targets, in any kind of table. */
final class ColumnList {
    private ColumnList() {}

    static List<Field> resolve(List<Identifier> names, List<Field> all, String table) {
        return resolve(
                names,
                name -> all.stream()
                        .filter(field -> Names.same(field.name(), name))
                        .findFirst(),
                table,
                () -> all.stream().map(Field::name).toList());
    }

    static <C> List<C> resolve(
            List<Identifier> names, Function<String, Optional<C>> find, String table, Supplier<List<String>> known) {
        Set<C> columns = new LinkedHashSet<>();
        for (Identifier name : names) {
            C column = find.apply(name.text())
                    .orElseThrow(() -> new TarnException(
                            ErrorCode.UNKNOWN_COLUMN,
                            "Unknown column '" + name + "' in " + table,
                            name.position(),
                            Spelling.suggest(name.text(), known.get(), "DESC lists the columns.")));
            if (!columns.add(column)) {
                throw new TarnException(
                        ErrorCode.DUPLICATE_NAME,
                        "Column '" + name + "' specified twice",
                        name.position(),
                        "List each column once.");
            }
        }
        return List.copyOf(columns);
    }
}
