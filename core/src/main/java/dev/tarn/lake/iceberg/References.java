package dev.tarn.lake.iceberg;

import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.iceberg.ManageSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** Creates, moves and drops a table's branches and tags. */
final class References {
    private final Table table;
    private final Versions versions;
    private final Statement.ChangeReference statement;
    private final String name;
    private final boolean isTag;
    private final String subject;

    References(IcebergTable owner, Statement.ChangeReference statement) {
        this.table = owner.table();
        this.versions = new Versions(owner);
        this.statement = statement;
        name = statement.reference().text();
        isTag = statement.reference().kind() == Relation.Version.Kind.TAG;
        subject = (isTag ? "Tag " : "Branch ") + name;
    }

    static Rows list(Table table, boolean tags) {
        Map<String, @Nullable Long> heads = new TreeMap<>();
        if (!tags) {
            heads.put(SnapshotRef.MAIN_BRANCH, null);
        }
        table.refs().forEach((name, reference) -> {
            if (reference.isTag() == tags) {
                heads.put(name, reference.snapshotId());
            }
        });
        return Rows.of(
                List.of(
                        new Field("refType", DataType.VARCHAR),
                        new Field("refName", DataType.VARCHAR),
                        new Field("snapshotId", DataType.BIGINT)),
                heads.entrySet().stream()
                        .<List<?>>map(head -> Arrays.asList(tags ? "Tag" : "Branch", head.getKey(), head.getValue()))
                        .toList());
    }

    static ManageSnapshots commit(ManageSnapshots change) {
        change.commit();
        return change;
    }

    String run() {
        return Failures.checking(
                ErrorCode.INVALID_STATEMENT,
                "Nothing was changed.",
                () -> subject
                        + switch (statement.action()) {
                            case CREATE -> create();
                            case REPLACE -> table.refs().containsKey(name) ? assign() : create();
                            case ASSIGN -> assign();
                            case DROP -> drop();
                            case FAST_FORWARD -> fastForward();
                        });
    }

    private String create() {
        if (table.refs().containsKey(name) || name.equals(SnapshotRef.MAIN_BRANCH)) {
            if (statement.lenient()) {
                return " already exists.";
            }
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "A branch or tag '" + name + "' already exists",
                    statement.reference().position(),
                    "Choose another name.");
        }
        ManageSnapshots change = table.manageSnapshots();
        if (isTag) {
            commit(change.createTag(name, target()));
        } else {
            commit(
                    versions.snapshot(statement.target()) == null
                            ? change.createBranch(name)
                            : change.createBranch(name, target()));
        }
        return " has been created.";
    }

    private String assign() {
        boolean isNew = versions.snapshot(statement.reference()) == null;
        ManageSnapshots change = table.manageSnapshots();
        commit(
                isTag
                        ? change.replaceTag(name, target())
                        : isNew ? change.createBranch(name, target()) : change.replaceBranch(name, target()));
        return " has been assigned.";
    }

    private String drop() {
        SnapshotRef reference = table.refs().get(name);
        if (!isTag && name.equals(SnapshotRef.MAIN_BRANCH)) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT, "The main branch cannot be dropped", "Drop the table.");
        }
        if (reference == null || reference.isTag() != isTag) {
            if (statement.lenient()) {
                return " does not exist.";
            }
            throw versions.unknown(statement.reference());
        }
        commit(
                isTag
                        ? table.manageSnapshots().removeTag(name)
                        : table.manageSnapshots().removeBranch(name));
        return " has been dropped.";
    }

    private String fastForward() {
        Snapshot head = versions.snapshot(statement.reference());
        String source = Objects.requireNonNull(statement.target()).text();
        if (head != null && SnapshotUtil.isAncestorOf(table, head.snapshotId(), target())) {
            return " already has everything of " + source + ".";
        }
        if (head != null && !SnapshotUtil.isAncestorOf(table, target(), head.snapshotId())) {
            throw new TarnException(
                    ErrorCode.UNSUPPORTED,
                    "'" + name + "' has changed since '" + source + "' left it, and a merge can only fast-forward",
                    statement.position(),
                    "Create a new branch at '" + name + "', and repeat the changes there.");
        }
        target();
        commit(table.manageSnapshots().fastForwardBranch(name, source));
        return " has been fast-forwarded to " + source + ".";
    }

    private long target() {
        return versions.existing(statement.target()).snapshotId();
    }
}
