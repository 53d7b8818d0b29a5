package dev.tarn.lake.iceberg;

import com.google.common.base.Strings;
import dev.tarn.formats.RowSource;
import dev.tarn.storage.LakeFiles;
import dev.tarn.syntax.tree.LakeClauses;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, with or without a query. The table and its first rows appear in one commit. */
public final class TableCreation {
    /** A data file of the new table. */
    public record Written(
            String location,
            long rows,
            long bytes,
            @Nullable String partition) {}

    private final IcebergFolder folder;
    private final LakeClauses clauses;
    private final TableIo io;
    private final TableOperations operations;

    public TableCreation(IcebergFolder folder, LakeClauses clauses) {
        this.folder = folder;
        this.clauses = clauses;
        io = new TableIo(folder);
        operations = new FolderOperations(folder, io);
    }

    /** For a table of the metastore. */
    public TableCreation(MetastoreOperations operations, LakeClauses clauses) {
        this.folder = operations.folder();
        this.clauses = clauses;
        this.io = operations.files();
        this.operations = operations;
    }

    public static TarnException exists(String name) {
        return new TarnException(
                ErrorCode.TABLE_EXISTS,
                "A table or view with given name [" + name + "] already exists",
                "Drop it first, or choose another name.");
    }

    public void createEmpty(List<Field> fields, List<String> comments) {
        List<NestedField> columns =
                new ArrayList<>(IcebergTypes.schema(fields, true).columns());
        for (int i = 0; i < columns.size(); i++) {
            columns.set(
                    i,
                    NestedField.from(columns.get(i))
                            .withDoc(Strings.emptyToNull(comments.get(i)))
                            .build());
        }
        create(new Schema(columns), null, false);
    }

    /** @param replacing whether a table that exists gets these columns and rows; its snapshots stay */
    public List<Written> create(RowSource rows, boolean replacing) {
        return create(IcebergTypes.schema(rows.fields(), false), rows, replacing);
    }

    private List<Written> create(Schema schema, @Nullable RowSource rows, boolean replacing) {
        return Failures.translate(folder.name(), () -> {
            operations.refresh();
            TableMetadata old = operations.current();
            if (old != null && (!replacing || io.hasMoved())) {
                throw exists(folder.name());
            }
            TableMetadata metadata = metadata(new TableLayout(schema, clauses), old);
            Transaction creation = old == null
                    ? Transactions.createTableTransaction(folder.name(), operations, metadata, report -> {})
                    : Transactions.replaceTableTransaction(folder.name(), operations, metadata, report -> {});
            try {
                return fill(creation, rows).stream()
                        .map(file -> written(file, metadata.spec()))
                        .toList();
            } catch (CommitStateUnknownException unknown) {
                throw unknown;
            } catch (RuntimeException failure) {
                throw old == null ? abandon(failure) : failure;
            }
        });
    }

    private TableMetadata metadata(TableLayout table, @Nullable TableMetadata old) {
        Map<String, String> properties = table.properties();
        DataWriter.codec(properties);
        if (old != null && !old.properties().containsKey(TableLayout.CREATOR)) {
            properties.remove(TableLayout.CREATOR);
        }
        return Failures.checking(
                ErrorCode.INVALID_PROPERTY,
                "Correct TBLPROPERTIES.",
                () -> old == null
                        ? TableMetadata.newTableMetadata(
                                table.schema(), table.spec(), table.order(), folder.location(), properties)
                        : old.buildReplacement(
                                table.schema(), table.spec(), table.order(), old.location(), properties));
    }

    private List<DataFile> fill(Transaction creation, @Nullable RowSource rows) {
        Relation.Version stated = clauses.branch();
        String branch = stated == null ? SnapshotRef.MAIN_BRANCH : stated.text();
        Runnable commit = () -> {
            if (stated != null && !creation.table().refs().containsKey(branch)) {
                creation.newAppend().toBranch(branch).commit();
            }
            creation.commitTransaction();
        };
        if (rows == null) {
            markUnfinished();
            commit.run();
            return List.of();
        }
        return new IcebergTable(folder, io, creation.table()).append(branch, rows, this::markUnfinished, commit);
    }

    private void markUnfinished() {
        if (operations instanceof FolderOperations) {
            folder.markUnfinished();
        }
    }

    /** Takes the mark away, unless the folder holds the work of another statement. */
    private RuntimeException abandon(RuntimeException failure) {
        try {
            List<LakeFiles.Entry> left = folder.workspace().files().list(folder.key());
            if (left.size() == 1 && left.get(0).key().equals(folder.hintKey())) {
                folder.workspace().place().delete(List.of(folder.hintKey()));
            }
        } catch (TarnException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
        return failure instanceof CommitFailedException ? exists(folder.name()) : failure;
    }

    private static Written written(DataFile file, PartitionSpec spec) {
        return new Written(
                file.location(),
                file.recordCount(),
                file.fileSizeInBytes(),
                spec.isUnpartitioned() ? null : spec.partitionToPath(file.partition()));
    }
}
