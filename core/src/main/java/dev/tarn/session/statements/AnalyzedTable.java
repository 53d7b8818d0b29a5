package dev.tarn.session.statements;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.hive.ColumnStatistics;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.query.QueryPlanner;
import dev.tarn.schema.Column;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of any kind, as the statements on statistics see it. It measures with ordinary queries, on all rows. */
final class AnalyzedTable {
    // Each count of distinct values holds them all at once.
    private static final int COLUMNS_PER_QUERY = 8;

    private final StatementContext context;
    private final @Nullable ForeignTable foreign;
    private final String sql;
    private final long id;
    private final String name;
    private final List<Field> columns;
    private final Supplier<List<String>> partitions;

    AnalyzedTable(Name name, StatementContext context) {
        this.context = context;
        this.foreign = context.foreign().find(name).orElse(null);
        this.name = name.last();
        this.sql = name.parts().stream().map(Names::quote).collect(Collectors.joining("."));
        ForeignTable other = foreign;
        if (other == null) {
            Table table = context.names().table(name);
            id = table.id();
            columns = table.definition().columns().stream().map(Column::field).toList();
            partitions = () -> table.definition().partitioning().isPartitioned()
                    ? table.regularPartitions().stream()
                            .map(partition -> Names.fold(partition.name()))
                            .toList()
                    : List.of();
        } else if (other.kind() == ForeignTable.Kind.VIEW) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + name + "' is a view, not a table",
                    name.position(),
                    "Name a table.");
        } else if (other.kind() == ForeignTable.Kind.LINK) {
            // They would show the other table's values to users who may not read it.
            throw TarnException.unsupported(
                    "Statistics of '" + name + "', which stands for another table,",
                    name.position(),
                    "Name that table.");
        } else {
            id = other.stored().id();
            columns = context.foreign().columns(other).stream()
                    .filter(column -> other.columns().stream()
                            .noneMatch(same -> same.name().equals(column.name())
                                    && !same.type().isReadable()
                                    && other.isOfFiles()))
                    .map(Column::field)
                    .toList();
            partitions = () -> other.listsPartitions()
                    ? List.copyOf(context.foreign().lake().partitions(other).keySet())
                    : List.of();
        }
    }

    long id() {
        return id;
    }

    String name() {
        return name;
    }

    /** Without names, all that can have statistics. */
    List<ColumnFigures> columns(List<Identifier> names) {
        List<ColumnFigures> chosen = new ArrayList<>();
        for (Field column : names.isEmpty() ? columns : ColumnList.resolve(names, columns, name)) {
            if (ColumnFigures.suits(column.type())) {
                chosen.add(new ColumnFigures(column));
            } else if (!names.isEmpty()) {
                throw TarnException.unsupported(
                        "Statistics of the " + column.type() + " column '" + column.name() + "'",
                        null,
                        "Leave it out.");
            }
        }
        return chosen;
    }

    /** Their names in the metastore; without names, those of all. */
    List<String> partitions(List<Identifier> names) {
        List<String> all = partitions.get();
        Set<String> known = Set.copyOf(all);
        List<String> chosen = new ArrayList<>();
        for (Identifier typed : names) {
            chosen.add(foreign == null ? Names.fold(typed.text()) : typed.text());
            if (!known.contains(Iterables.getLast(chosen))) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_PARTITION,
                        "Unknown partition '" + typed + "' in table " + name,
                        typed.position(),
                        "SHOW PARTITIONS lists them.");
            }
        }
        return names.isEmpty() ? all : chosen;
    }

    List<ColumnStatistics> measureWhole(List<ColumnFigures> chosen) {
        return measure(chosen, List.of(), "").getOrDefault(List.of(), List.of());
    }

    /** A Hive partition without rows gets none. */
    Map<String, List<ColumnStatistics>> measurePartitions(List<ColumnFigures> chosen, List<String> names) {
        Map<String, List<ColumnStatistics>> measured = new HashMap<>();
        if (foreign == null || names.isEmpty()) {
            names.forEach(name -> measured.put(
                    name,
                    measure(chosen, List.of(), " PARTITION (" + Names.quote(name) + ")")
                            .getOrDefault(List.of(), List.of())));
            return measured;
        }
        Map<String, List<@Nullable Object>> values = context.foreign().lake().partitions(foreign);
        List<String> keys = foreign.partitionColumns().stream()
                .map(key -> Names.quote(key.name()))
                .toList();
        Map<List<?>, List<ColumnStatistics>> byValues = measure(chosen, keys, " GROUP BY " + String.join(", ", keys));
        // The rows of n=7 and n=07 cannot be told apart.
        Multiset<List<?>> uses = HashMultiset.create(values.values());
        for (String name : names) {
            List<ColumnStatistics> found = byValues.get(values.get(name));
            if (found != null && uses.count(values.get(name)) == 1) {
                measured.put(name, found);
            }
        }
        return measured;
    }

    /** By the values of the keys. */
    private Map<List<?>, List<ColumnStatistics>> measure(List<ColumnFigures> chosen, List<String> keys, String rest) {
        Map<List<?>, List<ColumnStatistics>> measured = new HashMap<>();
        for (List<ColumnFigures> batch : Lists.partition(chosen, COLUMNS_PER_QUERY)) {
            String items = Stream.of(
                            keys.stream(), Stream.of("count(*)"), batch.stream().map(ColumnFigures::aggregates))
                    .flatMap(part -> part)
                    .collect(Collectors.joining(", "));
            QueryPlanner planner = context.freshPlanner();
            for (List<@Nullable Object> row : planner.run(planner.prepare(
                                    SqlParser.parseQuery("SELECT " + items + " FROM " + sql + rest, SqlMode.DEFAULT))
                            .source())
                    .toList()) {
                long rows = (Long) Objects.requireNonNull(row.get(keys.size()));
                Iterator<List<@Nullable Object>> values = Lists.partition(
                                row.subList(keys.size() + 1, row.size()), ColumnFigures.WIDTH)
                        .iterator();
                List<ColumnStatistics> ofGroup =
                        measured.computeIfAbsent(row.subList(0, keys.size()), key -> new ArrayList<>());
                batch.forEach(column -> ofGroup.add(column.measured(rows, values.next())));
            }
        }
        return measured;
    }
}
