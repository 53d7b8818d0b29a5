package dev.tarn.bench.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What the generators know of a table: its definition, but not its rows. */
final class Table {
    enum Model {
        DUPLICATE,
        AGGREGATE,
        MERGE_ON_WRITE,
        MERGE_ON_READ;

        boolean isUnique() {
            return this == MERGE_ON_WRITE || this == MERGE_ON_READ;
        }
    }

    final String name;
    final Model model;
    final List<Column> columns = new ArrayList<>();
    final List<String> partitions = new ArrayList<>();
    final List<List<Column>> rollups = new ArrayList<>();

    /** What each materialized view can answer, in terms of this table. */
    final List<Source> views = new ArrayList<>();

    Optional<Column> sequence = Optional.empty();
    private int names;

    Table(String name, Model model) {
        this.name = name;
        this.model = model;
    }

    /** For a column, a rollup or an index. */
    String newName(String prefix) {
        return prefix + names++;
    }

    List<Column> columns(Predicate<Column> test) {
        return columns.stream().filter(test).toList();
    }

    List<Column> keys() {
        return columns(column -> column.key);
    }

    List<Term> terms(List<Column> some) {
        return some.stream().map(column -> column.term(name)).toList();
    }

    /** The table, for a query that reads only those of these columns that it still has. */
    Source source(List<Column> wanted) {
        List<Column> held = wanted.stream().filter(columns::contains).toList();
        boolean merges = model == Model.AGGREGATE && held.size() < columns.size();
        return new Source(
                name,
                terms(held.stream().filter(column -> column.key || !merges).toList()),
                held.stream().flatMap(column -> column.measure(name).stream()).toList(),
                List.of());
    }
}
