package dev.tarn.metastore;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tarn.catalog.hive.ColumnStatistics;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.catalog.hive.HivePartitions;
import dev.tarn.catalog.hive.HiveStatistics;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.Selection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.CreationMetadata;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.PartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.TableStatsRequest;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;

/** Copies one table from another metastore, with its partitions and statistics. */
final class TableImport {
    /** What Hive's own client asks for at once. */
    private static final int BATCH = 300;

    private final ThriftHiveMetastore.Client source;
    private final Hive hive;
    private final ImportReport report;
    private final HiveName name;
    private final String place;

    TableImport(ThriftHiveMetastore.Client source, Hive hive, ImportReport report, HiveName name, String place) {
        this.source = source;
        this.hive = hive;
        this.report = report;
        this.name = name;
        this.place = place;
    }

    /** Hive 2 does not know the form with a catalog. */
    static String sourceName(DatabaseName database) {
        return database.isInMainCatalog() ? database.name() : "@" + database.catalog() + "#" + database.name();
    }

    /** @param materialized takes what a materialized view was built from, as those tables may come later */
    void copy(Map<HiveName, CreationMetadata> materialized) throws TException {
        report.progress(place);
        Table struct = read();
        if (VisibleTables.isTarnsOwn(struct)) {
            throw HiveException.other("It is one of that Tarn's own tables", "Move those with a backup.");
        }
        HiveTable wanted = FromThrift.table(struct);
        HiveTable table = hive.tables()
                .find(name)
                .filter(present -> isSame(present, wanted))
                .orElseGet(() -> create(wanted));
        if (struct.isSetCreationMetadata()) {
            materialized.put(name, struct.getCreationMetadata());
        }
        List<String> columns =
                table.storage().columns().stream().map(HiveColumn::name).toList();
        if (!table.partitionKeys().isEmpty()) {
            copyPartitions(table, columns);
        } else if (!columns.isEmpty()
                && hive.statistics()
                        .ofTable(table.id(), HiveStatistics.DEFAULT_ENGINE)
                        .isEmpty()) {
            TableStatsRequest request = new TableStatsRequest(name.database().name(), name.name(), columns);
            request.setCatName(name.database().catalog());
            store(table, source.get_table_statistics_req(request).getTableStats(), Map.of());
        }
    }

    private Table read() throws TException {
        GetTablesRequest request = new GetTablesRequest(name.database().name());
        request.setCatName(name.database().catalog());
        request.setTblNames(List.of(name.name()));
        request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
        return source.get_table_objects_by_name_req(request).getTables().stream()
                .findAny()
                .orElseThrow(() -> HiveException.missing(name));
    }

    private HiveTable create(HiveTable table) {
        HiveTable created = hive.tables().create(table);
        report.count(table.isView() ? "view" : "table", 1);
        return created;
    }

    /** Whether an earlier run made it. Another table of that name must not get these partitions. */
    private static boolean isSame(HiveTable present, HiveTable wanted) {
        return present.times().created() == wanted.times().created()
                && present.partitionKeys().equals(wanted.partitionKeys())
                && present.storage().columns().equals(wanted.storage().columns());
    }

    private void copyPartitions(HiveTable table, List<String> columns) throws TException {
        String database = sourceName(name.database());
        Set<String> present = Set.copyOf(hive.partitions().names(name, Selection.ALL, HivePartitions.ALL));
        List<String> all = source.get_partition_names(database, name.name(), (short) HivePartitions.ALL);
        int done = 0;
        for (List<String> names : Lists.partition(all, BATCH)) {
            report.progress(place + ", partition " + (done + 1) + " of " + all.size());
            List<String> absent = names.stream()
                    .filter(partition -> !present.contains(partition))
                    .toList();
            if (!absent.isEmpty()) {
                List<HivePartition> batch = source.get_partitions_by_names(database, name.name(), absent).stream()
                        .map(FromThrift::partition)
                        .toList();
                report.count(
                        "partition", hive.partitions().add(name, batch, true).size());
            }
            if (!columns.isEmpty()) {
                PartitionsStatsRequest request =
                        new PartitionsStatsRequest(name.database().name(), name.name(), columns, names);
                request.setCatName(name.database().catalog());
                Map<String, List<ColumnStatisticsObj>> found = new HashMap<>(
                        source.get_partitions_statistics_req(request).getPartStats());
                found.keySet()
                        .removeAll(hive.statistics()
                                .ofPartitions(table.id(), HiveStatistics.DEFAULT_ENGINE, found.keySet())
                                .keySet());
                store(table, List.of(), found);
            }
            done += names.size();
        }
    }

    private void store(
            HiveTable table, List<ColumnStatisticsObj> ofTable, Map<String, List<ColumnStatisticsObj>> ofPartitions) {
        int count = ofTable.size()
                + ofPartitions.values().stream().mapToInt(List::size).sum();
        if (count > 0) {
            hive.statistics()
                    .put(
                            table.id(),
                            HiveStatistics.DEFAULT_ENGINE,
                            read(ofTable),
                            Maps.transformValues(ofPartitions, TableImport::read));
            report.count("column statistic", count);
        }
    }

    private static List<ColumnStatistics> read(List<ColumnStatisticsObj> columns) {
        return columns.stream().map(column -> Figures.read(column, 0)).toList();
    }
}
