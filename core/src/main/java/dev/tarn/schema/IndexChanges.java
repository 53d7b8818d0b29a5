package dev.tarn.schema;

import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import java.util.ArrayList;
import java.util.List;

/** Adds and drops a table's secondary indexes. Each method gives the changed table. */
public final class IndexChanges {
    private IndexChanges() {}

    public static TableDefinition add(TableDefinition table, TableDraft.Index index) {
        List<TableDraft.Index> all = new ArrayList<>(drafts(table, index.name().position()));
        all.add(index);
        return table.withIndexes(rules(table).indexesOf(all));
    }

    public static TableDefinition drop(TableDefinition table, Word name) {
        IndexDefinition dropped = find(table, name);
        return table.withIndexes(
                table.indexes().stream().filter(index -> !index.equals(dropped)).toList());
    }

    public static IndexDefinition find(TableDefinition table, Word name) {
        List<String> known = table.indexes().stream().map(IndexDefinition::name).toList();
        return table.indexes().stream()
                .filter(index -> Names.same(index.name(), name.text()))
                .findAny()
                .orElseThrow(() -> name.invalid(
                        "Index " + name + " does not exist",
                        Spelling.suggest(name.text(), known, "SHOW INDEX lists them.")));
    }

    public static boolean has(TableDefinition table, String name) {
        return table.indexes().stream().anyMatch(index -> Names.same(index.name(), name));
    }

    /** The indexes and bloom filters must still suit their columns. A complaint points at the given place. */
    static void check(TableDefinition table, Position place) {
        rules(table).indexesOf(drafts(table, place));
        rules(table)
                .checkBloomFilter(new DeclaredProperties(
                        PropertyChanges.drafts(table.properties(), place), KnownProperties.OF_TABLE));
    }

    private static IndexRules rules(TableDefinition table) {
        return new IndexRules(new ColumnFinder(table.columns()), new KeyLayout(table.keyModel(), table.keyColumns()));
    }

    private static List<TableDraft.Index> drafts(TableDefinition table, Position place) {
        return table.indexes().stream()
                .map(index -> new TableDraft.Index(
                        new Word(index.name(), place),
                        List.of(new Word(table.column(index.columnId()).name(), place)),
                        index.kind(),
                        PropertyChanges.drafts(index.properties(), place),
                        index.comment()))
                .toList();
    }
}
