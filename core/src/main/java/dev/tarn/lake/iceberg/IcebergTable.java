package dev.tarn.lake.iceberg;

import com.google.common.base.Strings;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** A table as one statement found it. A null version, or branch, is the main branch's newest snapshot. */
public final class IcebergTable {
    /** The hidden columns that say where a row is stored: its file's number, and its position there. */
    public static final List<String> ADDRESS = List.of("__TARN_FILE__", "__TARN_POSITION__");

    private final IcebergFolder folder;
    private final TableIo io;
    private final Table table;
    private final DataReader reader;

    IcebergTable(IcebergFolder folder, TableIo io, Table table) {
        this.folder = folder;
        this.io = io;
        this.table = table;
        this.reader = new DataReader(table, io, folder.workspace().engine());
    }

    public static IcebergTable open(IcebergFolder folder) {
        return Failures.translate(folder.name(), () -> {
            TableIo io = new TableIo(folder);
            FolderOperations operations = new FolderOperations(folder, io);
            operations.refresh();
            if (operations.current() == null) {
                throw folder.missing();
            }
            return new IcebergTable(folder, io, new BaseTable(operations, folder.name(), report -> {}));
        });
    }

    /** A table of the metastore. */
    public static IcebergTable open(MetastoreOperations operations) {
        IcebergFolder folder = operations.folder();
        return Failures.translate(folder.name(), () -> {
            if (operations.refresh() == null) {
                throw folder.missing();
            }
            return new IcebergTable(folder, operations.files(), new BaseTable(operations, folder.name(), report -> {}));
        });
    }

    public String name() {
        return folder.name();
    }

    /** Null while the branch has no snapshot. */
    public @Nullable Long snapshotId(Relation.@Nullable Version branch) {
        Snapshot snapshot = new Versions(this).snapshot(branch);
        return snapshot == null ? null : snapshot.snapshotId();
    }

    /** The columns, in Tarn's types. Only a required one is not nullable. */
    public List<Field> fields() {
        List<NestedField> columns = table.schema().columns();
        List<Field> shown = IcebergTypes.fields(columns);
        return IntStream.range(0, shown.size())
                .mapToObj(i -> new Field(
                        shown.get(i).name(), shown.get(i).type(), columns.get(i).isOptional()))
                .toList();
    }

    /** Of the columns, in order. */
    public List<String> comments() {
        return table.schema().columns().stream()
                .map(column -> Strings.nullToEmpty(column.doc()))
                .toList();
    }

    /** The items of its PARTITION BY, as SQL. */
    public List<String> partitionKeys() {
        return table.spec().fields().stream()
                .filter(key -> !key.transform().isVoid())
                .map(key -> {
                    String column = Names.quote(table.schema().findColumnName(key.sourceId()));
                    String call = (key.transform() + "(").replaceFirst("\\[(\\d+)]\\(", "($1, ");
                    return key.transform().isIdentity() ? column : call + column + ")";
                })
                .toList();
    }

    /** A branch has the table's present columns, and any other version those that it was written with. */
    public TableSource source(Relation.@Nullable Version version, boolean addressed) {
        Versions versions = new Versions(this);
        Snapshot snapshot = versions.snapshot(version);
        Schema schema = snapshot == null || versions.isBranch(version)
                ? table.schema()
                : SnapshotUtil.schemaFor(table, snapshot.snapshotId());
        return new SnapshotSource(this, snapshot, schema, addressed);
    }

    /**
     * Commits the rows, and counts them. Their fields name the table's columns exactly, and the other columns get their
     * defaults. A value that does not fit fails the statement.
     */
    public long append(Relation.@Nullable Version branch, RowSource rows) {
        String target = new Versions(this).branchToWrite(branch);
        return changing(() -> append(target, rows, () -> {}, () -> {})).stream()
                .mapToLong(DataFile::recordCount)
                .sum();
    }

    /** The same, in place of the rows of the partitions that get any, or of all if the table has no partitions. */
    public long overwrite(Relation.@Nullable Version branch, RowSource rows) {
        String target = new Versions(this).branchToWrite(branch);
        Consumer<List<DataFile>> commit = files -> {
            if (table.spec().isUnpartitioned()) {
                OverwriteFiles whole = table.newOverwrite()
                        .overwriteByRowFilter(Expressions.alwaysTrue())
                        .toBranch(target);
                files.forEach(whole::addFile);
                whole.commit();
            } else if (!files.isEmpty()) {
                ReplacePartitions filled = table.newReplacePartitions().toBranch(target);
                files.forEach(filled::addFile);
                filled.commit();
            }
        };
        return changing(() -> writer(DataWriter.targetBytes(table.properties())).write(stored(rows), () -> {}, commit))
                .stream()
                .mapToLong(DataFile::recordCount)
                .sum();
    }

    List<DataFile> append(String branch, RowSource rows, Runnable beforeStoring, Runnable afterAdding) {
        return writer(DataWriter.targetBytes(table.properties())).write(stored(rows), beforeStoring, files -> {
            if (!files.isEmpty()) {
                AppendFiles append = table.newAppend().toBranch(branch);
                files.forEach(append::appendFile);
                append.commit();
            }
            afterAdding.run();
        });
    }

    /**
     * Updates or deletes rows, and counts them. It fails with CONFLICT, and changes nothing, if another writer has
     * changed their files since the table was opened.
     *
     * @param changes each row's {@link #ADDRESS} in this object's {@link #source}, then a new value for each column to
     *     set, under its name. Without any, the rows are deleted.
     */
    public long change(Relation.@Nullable Version branch, RowSource changes) {
        String target = new Versions(this).branchToWrite(branch);
        return changing(() -> new RowChanges(this, target, changes).run());
    }

    /** @param inPartitions if not null, the {@link #ADDRESS} of rows; only their partitions are rewritten */
    public Rows optimize(Statement.Rewrite statement, @Nullable RowSource inPartitions) {
        return changing(() -> statement.manifests()
                ? Compaction.manifests(table)
                : new Compaction(this, statement).run(inPartitions));
    }

    public Rows vacuum(Statement.Vacuum statement) {
        return changing(() -> new Expiry(this).run(statement));
    }

    public void rollback(Relation.Version version) {
        long snapshot = new Versions(this).existing(version).snapshotId();
        changing(() -> References.commit(table.manageSnapshots().setCurrentSnapshot(snapshot)));
    }

    /** Gives a sentence that says what was done. */
    public String change(Statement.ChangeReference statement) {
        return changing(() -> new References(this, statement).run());
    }

    public Rows references(boolean tags) {
        return References.list(table, tags);
    }

    /** The rows of one of {@link Inspections#NAMES}. */
    public RowSource inspect(String function) {
        return Failures.translate(name(), () -> new Inspections(this).rows(function));
    }

    private <T> T changing(Supplier<T> work) {
        if (io.hasMoved()) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "The Iceberg table '" + name() + "' can only be read: its metadata places it at '"
                            + table.location() + "'",
                    "Copy it with CREATE TABLE … AS SELECT.");
        }
        return Failures.translate(name(), work);
    }

    private String stored(RowSource rows) {
        ValueSql values = new ValueSql(workspace());
        List<String> names = rows.fields().stream().map(Field::name).toList();
        StringJoiner items = new StringJoiner(", ");
        for (NestedField column : table.schema().columns()) {
            int index = names.indexOf(column.name());
            String value;
            if (index >= 0) {
                value = values.stored(
                        RowSource.column(index), rows.fields().get(index).type(), column);
            } else if (column.writeDefault() != null) {
                value = ValueSql.constant(column.writeDefault(), column.type());
            } else {
                value = values.stored("NULL", DataType.NULL, column);
            }
            items.add(value + " AS " + IcebergTypes.column(column.fieldId()));
        }
        return "SELECT " + items + " FROM (" + rows.sql() + ")";
    }

    DataWriter writer(long fileBytes) {
        return new DataWriter(table, folder, io, fileBytes);
    }

    Table table() {
        return table;
    }

    TableIo io() {
        return io;
    }

    DataReader reader() {
        return reader;
    }

    IcebergFolder folder() {
        return folder;
    }

    Workspace workspace() {
        return folder.workspace();
    }
}
