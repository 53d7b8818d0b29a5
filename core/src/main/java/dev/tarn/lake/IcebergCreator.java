package dev.tarn.lake;

import dev.tarn.formats.FormatOptions;
import dev.tarn.formats.RowSource;
import dev.tarn.lake.iceberg.IcebergFolder;
import dev.tarn.lake.iceberg.TableCreation;
import dev.tarn.lake.iceberg.Workspace;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakePlace;
import dev.tarn.syntax.tree.ColumnDefinition;
import dev.tarn.syntax.tree.LakeClauses;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks a CREATE TABLE for an Iceberg table, and runs it. */
public final class IcebergCreator {
    private final IcebergFolder folder;

    IcebergCreator(Places places, FileCatalog catalog, List<String> path, LakeContext context) {
        catalog.locateNew(path);
        folder = folder(places, catalog, path, context);
        for (String key = Keys.parent(folder.key()); !key.isEmpty(); key = Keys.parent(key)) {
            LakePlace above = catalog.root().resolve(key);
            boolean isExport = places.folders().written(above.identity()).isPresent()
                    && folder.workspace().files().exists(key);
            if (isExport
                    || new IcebergFolder(catalog.show(key), key, folder.workspace()).state()
                            != IcebergFolder.State.OTHER) {
                throw FolderWriter.insideTable(above);
            }
        }
    }

    static IcebergFolder folder(Places places, FileCatalog catalog, List<String> path, LakeContext context) {
        LakePlace root = catalog.root();
        Workspace workspace = new Workspace(
                root,
                root.open(context.lease()),
                () -> places.scratchFolder().resolve(UUID.randomUUID().toString()),
                context.engine(),
                context.zone());
        return new IcebergFolder(
                catalog.name() + "." + String.join(".", path),
                Keys.below(root.location(), catalog.locate(path).location()),
                workspace);
    }

    static boolean isAskedFor(Map<String, Object> options) {
        if (!Names.same(String.valueOf(options.get(FormatOptions.TYPE)), FormatOptions.ICEBERG)) {
            return false;
        }
        if (options.size() > 1) {
            Map<String, Object> others = new LinkedHashMap<>(options);
            others.remove(FormatOptions.TYPE);
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Unknown storage option(s): " + others,
                    "An Iceberg table takes TBLPROPERTIES instead.");
        }
        return true;
    }

    Rows create(Statement.CreateTableAs statement, Supplier<ExportQuery> query) {
        checkClauses(statement.clauses(), statement.lake(), statement.position());
        if (!statement.orReplace() && isTaken(statement.ifNotExists())) {
            return ExportSummary.alreadyExists(folder.name());
        }
        folder.requireUsable();
        ExportQuery source = query.get();
        if (source.cluster() != null) {
            throw TarnException.unsupported(
                    "CREATE TABLE … AS of an Iceberg table on Spark",
                    statement.position(),
                    "Store it as Parquet, or SET engine = 'local'.");
        }
        RowSource rows = source.rows();
        RowSource named = new RowSource(
                rows.sql(),
                ExportPlanner.named(rows.fields(), statement.columns(), statement.position()),
                rows.estimatedRows());
        return ExportSummary.of(new TableCreation(folder, statement.lake())
                .create(named, statement.orReplace()).stream()
                        .<List<?>>map(ExportSummary::row)
                        .toList());
    }

    void create(Statement.CreateTable statement) {
        checkClauses(statement.clauses(), statement.lake(), statement.position());
        if (!statement.lake().storeAs().isEmpty()
                && !isAskedFor(StorageOptions.of(statement.lake().storeAs()))) {
            throw TarnException.unsupported(
                    "A folder of files without a query",
                    statement.position(),
                    "Add AS and a query, or use type => 'iceberg'.");
        }
        if (!statement.indexes().isEmpty()) {
            throw TarnException.unsupported("An index of an Iceberg table", statement.position(), "Remove it.");
        }
        List<Field> fields =
                statement.columns().stream().map(IcebergCreator::field).toList();
        if (fields.stream().map(field -> Names.fold(field.name())).distinct().count() < fields.size()) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "Duplicate column name in '" + folder.name() + "'",
                    statement.position(),
                    "Rename one.");
        }
        if (!isTaken(statement.ifNotExists())) {
            new TableCreation(folder, statement.lake())
                    .createEmpty(
                            fields,
                            statement.columns().stream()
                                    .map(ColumnDefinition::comment)
                                    .toList());
        }
    }

    private boolean isTaken(boolean allowed) {
        boolean taken = folder.state() == IcebergFolder.State.TABLE;
        if (taken && !allowed) {
            throw TableCreation.exists(folder.name());
        }
        return taken;
    }

    /** Also for the other kinds of table outside the warehouse, which take no more. */
    public static Field field(ColumnDefinition column) {
        if (column.key()
                || Stream.of(
                                column.aggregation(),
                                column.generated(),
                                column.autoIncrement(),
                                column.defaultValue(),
                                column.onUpdate())
                        .anyMatch(Objects::nonNull)) {
            throw TarnException.unsupported(
                    "A key, an aggregation, a default or a generated value in an Iceberg or Hive table",
                    column.position(),
                    "Give only the type, NOT NULL and COMMENT.");
        }
        return new Field(column.name(), column.type(), !Boolean.FALSE.equals(column.nullable()));
    }

    private static void checkClauses(TableClauses doris, LakeClauses lake, Position position) {
        ExportPlanner.refuseLocation(lake, position);
        List<String> refused = new ArrayList<>(doris.written());
        lake.written().stream()
                .filter(List.of("DISTRIBUTE BY", "CLUSTER BY")::contains)
                .forEach(refused::add);
        if (!refused.isEmpty()) {
            throw TarnException.unsupported(
                    refused.get(0) + " on an Iceberg table",
                    position,
                    "It takes PARTITION BY (…), LOCALSORT BY (…) and TBLPROPERTIES (…).");
        }
        if (lake.singleWriter() && !lake.partitionBy().isEmpty()) {
            throw ExportPlanner.partitionedSingleFile(position, "Remove PARTITION BY or WITH SINGLE WRITER.");
        }
        if (lake.branch() != null
                && !List.of(Relation.Version.Kind.BRANCH, Relation.Version.Kind.REF)
                        .contains(lake.branch().kind())) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "Only a branch takes writes",
                    lake.branch().position(),
                    "Write AT BRANCH name.");
        }
    }
}
