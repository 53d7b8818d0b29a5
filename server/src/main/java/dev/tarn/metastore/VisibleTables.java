package dev.tarn.metastore;

import com.google.common.base.Strings;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.HiveTables;
import dev.tarn.catalog.hive.HiveTables.Entry;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.catalog.hive.SerDe;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.lake.iceberg.IcebergView;
import dev.tarn.session.IcebergViews;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** The tables that callers see: all of Hive's kind, and as Iceberg tables, those of Tarn's that one user may read. */
final class VisibleTables {
    // Not Parquet's classes: an engine without Iceberg must fail, rather than read the files and count deleted rows.
    private static final String INPUT = "org.apache.hadoop.mapred.FileInputFormat";
    private static final String OUTPUT = "org.apache.hadoop.mapred.FileOutputFormat";
    private static final SerDe SERDE = new SerDe("org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", Map.of());

    private static final String OWNER = "tarn";

    private final Warehouse warehouse;
    private final HiveTables tables;
    private final String user;

    VisibleTables(Warehouse warehouse, String user) {
        this.warehouse = warehouse;
        this.tables = warehouse.hive().tables();
        this.user = user;
        try {
            warehouse.rightsOf(user);
        } catch (TarnException unknown) {
            throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "The metastore's user '" + user + "' does not exist, or may not log in from this machine",
                            "Create it, or name another with --metastore-user.")
                    .because(unknown);
        }
    }

    List<Entry> list(DatabaseName database, String filter) {
        List<Entry> entries = tables.list(database, filter);
        if (entries.stream().allMatch(Entry::foreign)) {
            return entries;
        }
        Rights rights = warehouse.rightsOf(user);
        return entries.stream()
                .filter(entry -> entry.foreign() || mayRead(rights, entry.name()))
                .toList();
    }

    /** For one of Tarn's, this writes the Iceberg metadata of its newest version. */
    HiveTable get(HiveName name) {
        return tables.find(name).orElseGet(() -> viewOf(own(name)));
    }

    /** The same without writing anything, so one of Tarn's has neither columns nor metadata. */
    HiveTable outline(HiveName name) {
        return tables.find(name)
                .orElseGet(() -> describe(
                        own(name),
                        List.of(),
                        null,
                        Map.of(HiveTable.TABLE_TYPE, HiveTable.ICEBERG, HiveTable.EXTERNAL_PARAMETER, "TRUE")));
    }

    /** Tells them apart in what another Tarn has sent: only they have the id 0. */
    static boolean isTarnsOwn(Table table) {
        return table.isSetId() && table.getId() == 0 && OWNER.equals(table.getOwner());
    }

    private Entry own(HiveName name) {
        return tables.own(name)
                .filter(entry -> mayRead(warehouse.rightsOf(user), name))
                .orElseThrow(() -> HiveException.missing(name));
    }

    private HiveTable viewOf(Entry entry) {
        try (Session session = warehouse.sessionAs(user)) {
            IcebergView view = new IcebergViews(session)
                    .of(entry.name().database().name(), entry.name().name());
            List<HiveColumn> columns = view.columns().stream()
                    .map(column -> new HiveColumn(column.name(), column.type(), Strings.emptyToNull(column.comment())))
                    .toList();
            return describe(entry, columns, view.location(), view.hiveParameters());
        }
    }

    private static HiveTable describe(
            Entry entry, List<HiveColumn> columns, @Nullable String location, Map<String, String> marks) {
        Map<String, String> parameters = new HashMap<>(marks);
        if (entry.comment() != null) {
            parameters.put("comment", entry.comment());
        }
        return new HiveTable(
                0,
                entry.name(),
                HiveTable.EXTERNAL,
                new StorageDescriptor(columns, location, INPUT, OUTPUT, SERDE),
                List.of(),
                parameters,
                Owner.user(OWNER),
                new HiveTable.Times(entry.createTime(), 0, 0),
                HiveTable.ViewText.NONE);
    }

    private static boolean mayRead(Rights rights, HiveName name) {
        return rights.allows(
                Privilege.SELECT, Securable.database(name.database().name()).child(name.name()));
    }
}
