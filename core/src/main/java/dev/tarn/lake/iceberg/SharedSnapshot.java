package dev.tarn.lake.iceberg;

import dev.tarn.formats.SharedRows;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.SnapshotUtil;

/** A snapshot of an Iceberg table, for another engine to open by its metadata file. */
final class SharedSnapshot {
    /** Spark cannot open a table that has one of these. */
    private static final Set<TypeID> FOREIGN = Set.of(
            TypeID.TIME, TypeID.TIMESTAMP_NANO, TypeID.VARIANT, TypeID.GEOMETRY, TypeID.GEOGRAPHY, TypeID.UNKNOWN);

    private SharedSnapshot() {}

    static Optional<SharedRows> of(IcebergTable owner, Snapshot snapshot, Schema schema) {
        Table table = owner.table();
        String metadata = ((HasTableOperations) table).operations().current().metadataFileLocation();
        boolean current = snapshot.equals(table.currentSnapshot()) && schema.sameSchema(table.schema());
        if (owner.io().hasMoved()
                || !metadata.endsWith(".metadata.json")
                || !(current || schema.sameSchema(SnapshotUtil.schemaFor(table, snapshot.snapshotId())))
                || partsOf(schema).anyMatch(type -> FOREIGN.contains(type.typeId()))) {
            return Optional.empty();
        }
        requireConfined(owner, snapshot);
        return Optional.of(new SharedRows.Iceberg(
                metadata,
                current ? null : snapshot.snapshotId(),
                schema.columns().stream().map(SharedSnapshot::cells).toList(),
                truncatedIntegers(table, schema)));
    }

    /** Iceberg wraps a very low bound on such a column around to a great one, and then leaves every partition out. */
    private static Set<Integer> truncatedIntegers(Table table, Schema schema) {
        return table.specs().values().stream()
                .flatMap(spec -> spec.fields().stream())
                .filter(field -> field.transform().toString().startsWith("truncate"))
                .map(field -> schema.asStruct().field(field.sourceId()))
                .filter(column -> column != null
                        && Set.of(TypeID.INTEGER, TypeID.LONG)
                                .contains(column.type().typeId()))
                .map(schema.columns()::indexOf)
                .collect(Collectors.toSet());
    }

    /** The other engine would open any file that the manifests name, also one that lies outside the catalog. */
    private static void requireConfined(IcebergTable owner, Snapshot snapshot) {
        for (FileScanTask task : owner.reader().plan(snapshot, Expressions.alwaysTrue())) {
            owner.io().keyOf(task.file().location());
            task.deletes().forEach(deletes -> owner.io().keyOf(deletes.location()));
        }
    }

    private static SharedRows.Cells cells(NestedField column) {
        Set<Boolean> zoned = partsOf(new Schema(column))
                .filter(type -> type.typeId() == TypeID.TIMESTAMP)
                .map(IcebergTypes::hasZone)
                .collect(Collectors.toSet());
        return zoned.size() > 1 ? new SharedRows.Opaque() : new SharedRows.Stored(column.name(), zoned.contains(true));
    }

    private static Stream<Type> partsOf(Schema schema) {
        return TypeUtil.indexById(schema.asStruct()).values().stream().map(NestedField::type);
    }
}
