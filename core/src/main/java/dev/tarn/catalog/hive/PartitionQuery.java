package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.Condition.Comparison;
import dev.tarn.catalog.hive.Condition.Joined;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs a {@link Selection} in SQL. One key's index finds the candidates, and the other keys are checked on those. */
final class PartitionQuery {
    private final StoredTable table;
    private final List<String> keys;
    private final Selection selection;
    private final FilterSql filter = new FilterSql();

    private PartitionQuery(StoredTable table, Selection selection) {
        this.table = table;
        this.keys = HiveRules.names(table.keys());
        this.selection = selection;
    }

    /**
     * Visits the partitions in no order; with a limit, they are at least the first so many by name.
     *
     * @param select a query of PARTITIONS, called "p", up to its WHERE
     * @param most negative for all
     */
    static void run(Sql sql, StoredTable table, Selection selection, int most, String select, Sql.Visitor visitor) {
        if (selection instanceof Selection.Named named) {
            sql.each(select + " WHERE p.`TBL_ID` = ? AND p.`PART_NAME` IN (?...)", visitor, table.id(), named.names());
            return;
        }
        PartitionQuery query = new PartitionQuery(table, selection);
        String text = select + " WHERE " + query.where();
        if (most >= 0) {
            text += " ORDER BY p.`PART_NAME` LIMIT ?";
            query.filter.arguments().add(most);
        }
        sql.each(text, visitor, query.filter.arguments().toArray());
    }

    private String where() {
        List<Condition> parts =
                new ArrayList<>(condition().map(all -> byKey(all, "AND")).orElse(List.of()));
        Optional<Condition> lead = parts.stream()
                .filter(part -> part.keys().size() == 1)
                .min(Comparator.comparing((Condition part) -> !part.isChoice()).thenComparing(this::place));
        lead.ifPresent(parts::remove);
        filter.arguments().add(table.id());
        List<String> tests = new ArrayList<>();
        tests.add(lead.map(part -> "p.`PART_ID` IN (SELECT `PART_ID` FROM `PARTITION_KEY_VALS` WHERE `TBL_ID` = ? AND "
                        + ofKey(part) + ")")
                .orElse("p.`TBL_ID` = ?"));
        parts.forEach(part -> tests.add(check(part)));
        return FilterSql.join("AND", tests);
    }

    private Optional<Condition> condition() {
        if (selection instanceof Selection.Filter text) {
            return FilterParser.parse(text.text());
        }
        List<String> values = ((Selection.Partial) selection).values();
        if (values.size() > keys.size()) {
            throw PartitionNames.wrongCount(table.keys(), values);
        }
        List<Condition> given = IntStream.range(0, values.size())
                .filter(i -> !values.get(i).isEmpty())
                .<Condition>mapToObj(
                        i -> new Comparison(keys.get(i), "=", List.of(new Condition.Literal(values.get(i), true))))
                .toList();
        return given.isEmpty() ? Optional.empty() : Optional.of(Condition.join("AND", given));
    }

    private String check(Condition condition) {
        if (condition instanceof Joined joined && condition.keys().size() > 1) {
            return FilterSql.join(
                    joined.operator(),
                    byKey(joined, joined.operator()).stream().map(this::check).toList());
        }
        return "EXISTS (SELECT 1 FROM `PARTITION_KEY_VALS` v WHERE v.`PART_ID` = p.`PART_ID` AND " + ofKey(condition)
                + ")";
    }

    /** The parts that this operator joins, where those about the same single key have become one. */
    private static List<Condition> byKey(Condition condition, String operator) {
        if (!(condition instanceof Joined joined) || !joined.operator().equals(operator)) {
            return List.of(condition);
        }
        Map<Set<String>, List<Condition>> groups = new LinkedHashMap<>();
        joined.parts()
                .forEach(part -> groups.computeIfAbsent(part.keys(), keys -> new ArrayList<>())
                        .add(part));
        List<Condition> parts = new ArrayList<>();
        groups.forEach(
                (keys, group) -> parts.addAll(keys.size() == 1 ? List.of(Condition.join(operator, group)) : group));
        return parts;
    }

    private String ofKey(Condition condition) {
        int place = place(condition);
        KeyType type = selection instanceof Selection.Partial
                ? KeyType.ANY
                : KeyType.of(table.keys().get(place));
        String subject = type.isNumber() ? "`NUMBER`" : "`PART_KEY_VAL`";
        return "`INTEGER_IDX` = " + place + " AND "
                + filter.render(condition, test -> filter.compare(subject, type, test));
    }

    private int place(Condition ofOneKey) {
        String key = ofOneKey.keys().iterator().next();
        if (!keys.contains(key)) {
            throw HiveException.other(
                    "'" + key + "' is not a partitioning key for the table "
                            + table.table().name(),
                    "Its keys are " + keys + ".");
        }
        return keys.indexOf(key);
    }
}
