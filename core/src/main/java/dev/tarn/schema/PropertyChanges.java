package dev.tarn.schema;

import dev.tarn.types.Position;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules of ALTER TABLE ... SET. */
final class PropertyChanges {
    /** Doris's way to say that replicas are meant for the partitions to come. */
    private static final String FOR_NEW_PARTITIONS = "default.";

    /** The stored rows, or the partitions that exist, depend on these. */
    private static final Set<String> FIXED = Set.of(
            TableProperty.MERGE_ON_WRITE.name(),
            TableProperty.SEQUENCE_COLUMN.name(),
            TableProperty.SEQUENCE_TYPE.name(),
            TableProperty.FLEXIBLE_UPDATES.name(),
            TableProperty.SCHEMA_VERSION.name(),
            TableProperty.VERSION_INFO.name(),
            KnownProperties.SHORT_KEY.name(),
            KnownProperties.WITHOUT_KEYS.name(),
            TableProperty.AUTO_BUCKET.name());

    private PropertyChanges() {}

    static TableDefinition set(
            Word name, TableDefinition table, List<PropertyDraft> given, ReplicaPolicy replicas, ZonedDateTime now) {
        List<PropertyDraft> stated =
                given.stream().map(PropertyChanges::withoutPrefix).toList();
        DeclaredProperties changed = new DeclaredProperties(stated, KnownProperties.OF_TABLE);
        for (PropertyDraft property : stated) {
            if (FIXED.contains(property.name().text())
                    || SequenceGroups.isProperty(property.name().text())) {
                throw property.invalid("it cannot change once the table exists", "Copy the rows into a new table.");
            }
        }
        Map<String, String> properties = replicas.stamp(changed, table.properties(), name, now);
        replicas.stampDynamic(changed, properties);
        DynamicPartitions.stampZone(properties, now.getZone());
        TableDefinition result = table.withProperties(properties);
        IndexChanges.check(result, name.position());
        DeclaredProperties all = new DeclaredProperties(drafts(properties, name.position()), KnownProperties.OF_TABLE);
        new PropertyRules(result, all).checkChange(changed);
        changed.refuseUnsupported();
        return result;
    }

    static List<PropertyDraft> drafts(Map<String, String> properties, Position place) {
        return properties.entrySet().stream()
                .map(entry -> new PropertyDraft(new Word(entry.getKey(), place), entry.getValue()))
                .toList();
    }

    static PropertyDraft withoutPrefix(PropertyDraft property) {
        String name = property.name().text();
        return name.startsWith(FOR_NEW_PARTITIONS + "replication_")
                ? new PropertyDraft(property.word(name.substring(FOR_NEW_PARTITIONS.length())), property.value())
                : property;
    }
}
