package dev.tarn.schema;

import dev.tarn.schema.IndexDefinition.Kind;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules for index definitions and bloom filter columns. */
final class IndexRules {
    private final ColumnFinder columns;
    private final KeyLayout keys;

    IndexRules(ColumnFinder columns, KeyLayout keys) {
        this.columns = columns;
        this.keys = keys;
    }

    List<IndexDefinition> indexesOf(List<TableDraft.Index> drafts) {
        record Use(int columnId, Kind kind, String parser) {}
        Set<String> names = new HashSet<>();
        Set<Use> uses = new HashSet<>();
        List<IndexDefinition> indexes = new ArrayList<>();
        for (TableDraft.Index draft : drafts) {
            Word name = draft.name();
            NameRules.checkIndex(name);
            if (!names.add(Names.fold(name.text()))) {
                throw name.invalid("Duplicate index name " + name, "Give each index its own name.");
            }
            IndexDefinition index = indexOf(draft);
            if (!uses.add(
                    new Use(index.columnId(), index.kind(), KnownProperties.PARSER.valueIn(index.properties())))) {
                throw name.invalid(
                        "Index " + name + " repeats another " + index.kind() + " index on its column", "Keep one.");
            }
            indexes.add(index);
        }
        return indexes;
    }

    void checkBloomFilter(DeclaredProperties properties) {
        TableProperty<List<String>> property = TableProperty.BLOOM_FILTER_COLUMNS;
        List<Word> names = properties.value(property).stream()
                .map(name -> properties.draft(property).word(name))
                .toList();
        List<Column> filtered = columns.findDistinct(names, property.name());
        for (int i = 0; i < filtered.size(); i++) {
            DataType type = filtered.get(i).type();
            boolean hasFewValues = type.is(DataType.Kind.BOOLEAN) || type.is(DataType.Kind.TINYINT);
            if (!ColumnRules.isScalar(type) || type.isFloating() || hasFewValues) {
                throw properties.invalid(
                        property,
                        type + " is not supported in bloom filter index",
                        "Remove " + names.get(i) + " from the list.");
            }
            keys.checkIndexable(filtered.get(i), names.get(i));
        }
    }

    private IndexDefinition indexOf(TableDraft.Index draft) {
        Word name = draft.name();
        if (draft.columns().size() != 1) {
            throw name.invalid("Index " + name + " can only apply to a single column", "Make an index for each.");
        }
        Word columnName = draft.columns().get(0);
        Column column = columns.find(columnName, "index " + name);
        DeclaredProperties properties = new DeclaredProperties(draft.properties(), propertiesOf(draft.kind()));
        DataType type = column.type().is(DataType.Kind.ARRAY) && draft.kind() != Kind.NGRAM_BF
                ? column.type().children().get(0).type()
                : column.type();
        boolean needsText = draft.kind() == Kind.NGRAM_BF
                || !properties.value(KnownProperties.PARSER).equals("none");
        if (needsText ? !type.isText() : !ColumnRules.isScalar(type)) {
            throw columnName.invalid(
                    "Index " + name + " cannot be on " + columnName + ", which is " + column.type(),
                    needsText ? "An NGRAM_BF index or a parser needs a text column." : "Choose a scalar column.");
        }
        keys.checkIndexable(column, columnName);
        properties.refuseUnsupported();
        return new IndexDefinition(name.text(), column.id(), draft.kind(), properties.toMap(), draft.comment());
    }

    private static List<TableProperty<?>> propertiesOf(Kind kind) {
        return switch (kind) {
            case BITMAP -> List.of();
            case INVERTED -> KnownProperties.OF_INVERTED_INDEX;
            case NGRAM_BF -> KnownProperties.OF_NGRAM_INDEX;
        };
    }
}
