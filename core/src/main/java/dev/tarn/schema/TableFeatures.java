package dev.tarn.schema;

import dev.tarn.types.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** ALTER TABLE ... ENABLE FEATURE, which gives a UNIQUE table a hidden column that it was created without. */
public final class TableFeatures {
    private TableFeatures() {}

    public static TableDefinition enable(TableDefinition table, Word feature, List<PropertyDraft> given) {
        TableModel model = table.model();
        Map<String, String> properties = new HashMap<>(table.properties());
        switch (Names.fold(feature.text())) {
            case "sequence_load" -> {
                DeclaredProperties stated = new DeclaredProperties(given, List.of(TableProperty.SEQUENCE_TYPE));
                require(model.isUnique(), model.sequence().isPresent(), feature, "a UNIQUE table");
                if (!stated.has(TableProperty.SEQUENCE_TYPE)) {
                    throw feature.invalid(
                            "The feature " + feature + " needs the type of the sequence",
                            "Add WITH PROPERTIES (\"" + TableProperty.SEQUENCE_TYPE.name() + "\" = \"BIGINT\").");
                }
                properties.putAll(stated.toMap());
            }
            case "update_flexible_columns" -> {
                properties.putAll(new DeclaredProperties(given, List.of()).toMap());
                require(
                        model.mergesOnWrite(),
                        model.allowsFlexibleUpdates(),
                        feature,
                        "a UNIQUE table with merge-on-write");
                properties.put(TableProperty.FLEXIBLE_UPDATES.name(), "true");
            }
            case "batch_delete" ->
                require(
                        model.isUnique() && !model.hasSequenceGroups(),
                        true,
                        feature,
                        "a UNIQUE table without a sequence mapping");
            default ->
                throw feature.invalid("Unknown feature " + feature, "Give SEQUENCE_LOAD or UPDATE_FLEXIBLE_COLUMNS.");
        }
        return table.withProperties(properties);
    }

    private static void require(boolean suits, boolean hasIt, Word feature, String needed) {
        if (!suits) {
            throw feature.invalid("The feature " + feature + " needs " + needed, "Copy the rows into such a table.");
        }
        if (hasIt) {
            throw feature.invalid("The table has the feature " + feature + " already", "");
        }
    }
}
