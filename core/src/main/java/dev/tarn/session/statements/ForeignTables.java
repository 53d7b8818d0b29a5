package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.formats.TableSource;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.lake.hive.HiveLake;
import dev.tarn.lake.hive.TableColumn;
import dev.tarn.lake.iceberg.IcebergTable;
import dev.tarn.query.bind.Environment;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The metastore's other tables, for one statement. Each is fetched once, so all its mentions agree. */
final class ForeignTables implements Environment.MetastoreReader {
    private final StatementContext context;
    private final Map<HiveName, Optional<ForeignTable>> found = new HashMap<>();
    private final Map<HiveName, List<Statement.CreateFunction>> functions = new HashMap<>();
    private @Nullable HiveLake lake;

    ForeignTables(StatementContext context) {
        this.context = context;
    }

    HiveLake lake() {
        if (lake == null) {
            lake = new HiveLake(context.catalog().hive(), context.lake(), context.snapshot(), context.lakeContext());
        }
        return lake;
    }

    Owner owner() {
        return Owner.user(context.access().user().name());
    }

    /** Empty for Tarn's own, and for a name in a catalog of files. */
    @Override
    public Optional<ForeignTable> find(Name name) {
        return context.names().isForeign(name)
                ? find(context.names().databaseOf(name).name(), name.last())
                : Optional.empty();
    }

    Optional<ForeignTable> find(String database, String name) {
        return found.computeIfAbsent(
                HiveName.of(database, name),
                key -> context.catalog().hive().tables().find(key).map(ForeignTable::new));
    }

    boolean isIceberg(Name name) {
        return find(name)
                .filter(table -> table.kind() == ForeignTable.Kind.ICEBERG)
                .isPresent();
    }

    @Override
    public TableSource read(ForeignTable table, Relation.@Nullable Version version) {
        return table.kind() == ForeignTable.Kind.ICEBERG
                ? context.iceberg().source(context.iceberg().open(table), version)
                : lake().source(table);
    }

    @Override
    public List<Statement.CreateFunction> aliases(@Nullable String database, String name) {
        return functions
                .computeIfAbsent(
                        HiveName.of(Objects.requireNonNullElse(database, Database.DEFAULT), name),
                        new AliasFunctions(context.catalog())::find)
                .stream()
                .filter(overload -> overload.function().global() == (database == null))
                .toList();
    }

    /** An Iceberg table's are those of its metadata, as long as that can be read. */
    List<Column> columns(ForeignTable table) {
        List<Field> fields = table.fields();
        List<String> comments =
                table.columns().stream().map(TableColumn::comment).toList();
        Optional<IcebergTable> iceberg = readableIceberg(table);
        if (iceberg.isPresent()) {
            fields = iceberg.get().fields();
            comments = iceberg.get().comments();
        }
        List<Column> columns = new ArrayList<>();
        for (Field field : fields) {
            columns.add(new Column(
                    columns.size() + 1,
                    field.name(),
                    field.type(),
                    field.nullable(),
                    null,
                    Aggregation.NONE,
                    comments.get(columns.size())));
        }
        return columns;
    }

    /** One table that is out of reach must not fail a listing of all. */
    Optional<IcebergTable> readableIceberg(ForeignTable table) {
        try {
            return Optional.of(table)
                    .filter(found -> found.kind() == ForeignTable.Kind.ICEBERG)
                    .map(context.iceberg()::open);
        } catch (TarnException unreadable) {
            context.engine().checkNotCancelled();
            return Optional.empty();
        }
    }
}
