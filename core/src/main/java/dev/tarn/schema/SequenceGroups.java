package dev.tarn.schema;

import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sequence mappings: each value column of a merge-on-read table belongs to one group, and a key's row has, of each
 * group, the values that came with the greatest value of that group's sequence column.
 */
public final class SequenceGroups {
    private static final String PREFIX = "sequence_mapping.";

    static final TableProperty<List<String>> PROPERTY = TableProperty.any(
                    PREFIX + "*", PropertyParsers::names, List.<String>of())
            .means(
                    "The value columns that follow the sequence column `*`. See [sequence mappings](models.md#sequence-mappings)");

    private SequenceGroups() {}

    public static boolean isProperty(String name) {
        return PROPERTY.isNamed(name);
    }

    /** The sequence column of each value column, which may be that column itself. */
    public static Map<Column, Column> of(TableDefinition table) {
        Map<Column, Column> sequences = new HashMap<>();
        groups(table)
                .forEach((sequence, members) -> Stream.concat(Stream.of(sequence), members.stream())
                        .flatMap(name -> table.column(name).stream())
                        .forEach(member -> table.column(sequence).ifPresent(column -> sequences.put(member, column))));
        return sequences;
    }

    /** The table with more columns in these groups, which may be new. */
    public static TableDefinition extend(TableDefinition table, List<PropertyDraft> additions) {
        Map<String, String> properties = new HashMap<>(table.properties());
        for (PropertyDraft addition : additions) {
            if (!table.model().hasSequenceGroups()) {
                throw addition.invalid(
                        "the table was created without a sequence mapping", "Copy the rows into a new table.");
            }
            String name = properties.keySet().stream()
                    .filter(known -> Names.same(known, addition.name().text()))
                    .findAny()
                    .orElse(addition.name().text());
            properties.merge(
                    name, addition.value(), (old, more) -> String.join(",", PropertyParsers.names(old + "," + more)));
        }
        return table.withProperties(properties);
    }

    /** For a new table, or one that a whole statement has changed. A complaint points at the given place. */
    public static void check(TableDefinition table, Position place) {
        Map<String, List<String>> groups = groups(table);
        if (groups.isEmpty()) {
            return;
        }
        Word here = new Word(PREFIX, place);
        TableModel model = table.model();
        if (!model.isUnique()
                || model.mergesOnWrite()
                || model.sequence().isPresent()
                || !table.rollups().isEmpty()) {
            throw here.invalid(
                    "A sequence mapping needs a UNIQUE table that merges when read, without a sequence column or a rollup",
                    "Set \"" + TableProperty.MERGE_ON_WRITE.name() + "\" = \"false\", and leave the others out.");
        }
        ColumnFinder finder = new ColumnFinder(table.columns());
        List<Word> names = new ArrayList<>();
        groups.forEach((sequence, members) -> {
            DataType type =
                    finder.find(new Word(sequence, place), "a sequence mapping").type();
            if (!type.isInteger() && !type.isDate()) {
                throw here.invalid(
                        "The sequence column '" + sequence + "' is " + type, "Name an integer or date column.");
            }
            Stream.concat(Stream.of(sequence), members.stream()).forEach(name -> names.add(new Word(name, place)));
        });
        List<Column> mapped = finder.findDistinct(names, "the sequence mappings");
        for (Column column : table.columns()) {
            if (mapped.contains(column) == table.keyColumns().contains(column)) {
                throw here.invalid(
                        "Column '" + column.name()
                                + (mapped.contains(column) ? "' is a key, but is in a" : "' is in no")
                                + " sequence mapping",
                        "Each value column must be in one, as in PROPERTIES (\"" + PREFIX + "changed\" = \"a,b\").");
            }
        }
    }

    static void checkDrop(Column column, TableDefinition table, Word name) {
        if (Collections.frequency(of(table).values(), column) > 1) {
            throw name.invalid(
                    "Can not drop sequence column " + name + " while its group has other columns", "Drop those first.");
        }
    }

    /** Takes the columns that the table has lost out of its properties. */
    static void follow(TableDefinition table, Set<Integer> remaining, Map<String, String> properties) {
        Predicate<String> remains = name -> table.column(name)
                .map(column -> remaining.contains(column.id()))
                .orElse(true);
        groups(table)
                .forEach((sequence, members) -> properties.compute(
                        PREFIX + sequence,
                        (name, old) -> remains.test(sequence)
                                ? members.stream().filter(remains).collect(Collectors.joining(","))
                                : null));
    }

    private static Map<String, List<String>> groups(TableDefinition table) {
        Map<String, List<String>> groups = new TreeMap<>();
        table.properties().forEach((name, value) -> {
            if (isProperty(name)) {
                groups.put(name.substring(PREFIX.length()), PropertyParsers.names(value));
            }
        });
        return groups;
    }
}
