package dev.tarn.lake.iceberg;

import com.google.common.primitives.Longs;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.DateText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** Finds the snapshot that AT or FOR … AS OF names. */
final class Versions {
    private final IcebergTable owner;
    private final Table table;

    Versions(IcebergTable owner) {
        this.owner = owner;
        this.table = owner.table();
    }

    /** Null for a main branch that nothing has been written to. */
    @Nullable
    Snapshot snapshot(Relation.@Nullable Version version) {
        if (version == null || isMain(version)) {
            return table.currentSnapshot();
        }
        Long id = switch (version.kind()) {
            case TIMESTAMP ->
                SnapshotUtil.nullableSnapshotIdAsOfTime(table, millis(version.text(), version.position()));
            case SNAPSHOT ->
                Optional.ofNullable(Longs.tryParse(version.text().strip()))
                        .or(() -> reference(version).map(SnapshotRef::snapshotId))
                        .orElse(null);
            default -> reference(version).map(SnapshotRef::snapshotId).orElseThrow(() -> unknown(version));
        };
        Snapshot snapshot = id == null ? null : table.snapshot(id);
        if (snapshot == null) {
            throw noSnapshot(version.text()).at(version.position());
        }
        return snapshot;
    }

    Snapshot existing(Relation.@Nullable Version version) {
        return Optional.ofNullable(snapshot(version)).orElseThrow(() -> noSnapshot(SnapshotRef.MAIN_BRANCH));
    }

    boolean isBranch(Relation.@Nullable Version version) {
        return version == null
                || isMain(version)
                || reference(version).filter(SnapshotRef::isBranch).isPresent();
    }

    String branchToWrite(Relation.@Nullable Version version) {
        if (version == null) {
            return SnapshotRef.MAIN_BRANCH;
        }
        snapshot(version);
        if (!isBranch(version)) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "Only a branch takes writes, and '" + version.text() + "' is none",
                    version.position(),
                    "Create a branch at it.");
        }
        return version.text();
    }

    long millis(String text, Position position) {
        ZoneId zone = owner.workspace().zone();
        LocalDateTime moment = DateText.parse(text, zone);
        if (moment == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + text + "' is not a time",
                    position,
                    "Write it as '2025-03-01 09:00:00.000'.");
        }
        return moment.atZone(zone).toInstant().toEpochMilli();
    }

    TarnException unknown(Relation.Version version) {
        String kind = version.kind() == Relation.Version.Kind.REF
                ? "branch or tag"
                : Names.fold(version.kind().name());
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                "The table '" + owner.name() + "' has no " + kind + " '" + version.text() + "'",
                version.position(),
                "SHOW BRANCHES IN " + owner.name() + " and SHOW TAGS IN " + owner.name() + " list them.");
    }

    private Optional<SnapshotRef> reference(Relation.Version version) {
        return Optional.ofNullable(table.refs().get(version.text())).filter(reference -> switch (version.kind()) {
            case BRANCH -> reference.isBranch();
            case TAG -> reference.isTag();
            case REF, SNAPSHOT -> true;
            case TIMESTAMP -> false;
        });
    }

    private static boolean isMain(Relation.Version version) {
        return version.text().equals(SnapshotRef.MAIN_BRANCH)
                && version.kind() != Relation.Version.Kind.TAG
                && version.kind() != Relation.Version.Kind.TIMESTAMP;
    }

    private TarnException noSnapshot(String text) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                "The table '" + owner.name() + "' has no snapshot at '" + text + "'",
                "SELECT * FROM TABLE(table_snapshot('" + owner.name() + "')) lists them.");
    }
}
