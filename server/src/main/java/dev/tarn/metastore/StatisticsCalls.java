package dev.tarn.metastore;

import com.google.common.collect.Maps;
import dev.tarn.catalog.hive.ColumnStatistics;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartitions;
import dev.tarn.catalog.hive.HiveStatistics;
import dev.tarn.catalog.hive.Selection;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AggrStats;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.DeleteColumnStatisticsRequest;
import org.apache.hadoop.hive.metastore.api.PartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.PartitionsStatsResult;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsResponse;
import org.apache.hadoop.hive.metastore.api.TableStatsRequest;
import org.apache.hadoop.hive.metastore.api.TableStatsResult;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.delete_column_statistics_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.delete_partition_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.delete_table_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_aggr_stats_for_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_statistics_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_statistics_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.set_aggr_stats_for_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_partition_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_partition_column_statistics_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_table_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_table_column_statistics_req_args;
import org.jspecify.annotations.Nullable;

/** Column statistics. Those of Tarn's own tables are neither shown nor changed. */
final class StatisticsCalls {
    private final Hive hive;
    private final HiveStatistics statistics;
    private final VisibleTables tables;

    private record Subject(HiveName table, String engine) {}

    StatisticsCalls(Hive hive, VisibleTables tables) {
        this.hive = hive;
        this.statistics = hive.statistics();
        this.tables = tables;
    }

    void register(Calls calls) {
        calls.on(
                update_table_column_statistics_args.class,
                given -> store(hive, List.of(given.getStats_obj()), null, false));
        calls.on(
                update_partition_column_statistics_args.class,
                given -> store(hive, List.of(given.getStats_obj()), null, false));
        calls.on(
                update_table_column_statistics_req_args.class,
                given -> new SetPartitionsStatsResponse(store(given.getReq())));
        calls.on(
                update_partition_column_statistics_req_args.class,
                given -> new SetPartitionsStatsResponse(store(given.getReq())));
        calls.on(set_aggr_stats_for_args.class, given -> store(given.getRequest()));
        registerReads(calls);
        calls.on(
                delete_table_column_statistics_args.class,
                given -> delete(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        given.getEngine(),
                        List.of(),
                        Stream.ofNullable(given.getCol_name()).toList()));
        calls.on(
                delete_partition_column_statistics_args.class,
                given -> delete(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        given.getEngine(),
                        List.of(Given.required(given.getPart_name(), "partition's name")),
                        Stream.ofNullable(given.getCol_name()).toList()));
        calls.on(delete_column_statistics_req_args.class, given -> delete(given.getReq()));
    }

    private void registerReads(Calls calls) {
        calls.on(get_table_column_statistics_args.class, given -> {
            HiveName table = Given.name(given.getDb_name(), given.getTbl_name());
            return one(
                    table, null, ofTable(table, null, List.of(Given.required(given.getCol_name(), "column's name"))));
        });
        calls.on(get_partition_column_statistics_args.class, given -> {
            HiveName table = Given.name(given.getDb_name(), given.getTbl_name());
            String name = Given.required(given.getPart_name(), "partition's name");
            return one(
                    table,
                    name,
                    ofPartitions(
                                    table,
                                    null,
                                    List.of(name),
                                    List.of(Given.required(given.getCol_name(), "column's name")))
                            .getOrDefault(name, List.of()));
        });
        calls.on(get_table_statistics_req_args.class, given -> {
            TableStatsRequest request = given.getRequest();
            HiveName table = Given.name(request.getCatName(), request.getDbName(), request.getTblName());
            return new TableStatsResult(write(ofTable(table, request.getEngine(), request.getColNames())));
        });
        calls.on(
                get_partitions_statistics_req_args.class,
                given -> new PartitionsStatsResult(
                        Maps.transformValues(ofPartitions(given.getRequest()), StatisticsCalls::write)));
        calls.on(get_aggr_stats_for_args.class, given -> {
            Map<String, List<ColumnStatistics>> found = ofPartitions(given.getRequest());
            int wanted = given.getRequest().getColNamesSize();
            return new AggrStats(
                    write(ColumnStatistics.merge(
                            found.values().stream().flatMap(List::stream).toList())),
                    found.values().stream()
                            .filter(columns -> columns.size() == wanted)
                            .count());
        });
    }

    /** To merge is to add them to those that are there, as after an insert. */
    static boolean store(
            Hive hive,
            List<org.apache.hadoop.hive.metastore.api.ColumnStatistics> given,
            @Nullable String engine,
            boolean merge) {
        // The table's own go under the empty name.
        Map<Subject, Map<String, List<ColumnStatistics>>> bySubject = new LinkedHashMap<>();
        for (var some : given) {
            ColumnStatisticsDesc about = some.getStatsDesc();
            Subject subject = new Subject(
                    Given.name(about.getCatName(), about.getDbName(), about.getTableName()),
                    Figures.engine(engine != null ? engine : some.getEngine()));
            List<ColumnStatistics> columns = bySubject
                    .computeIfAbsent(subject, key -> new HashMap<>())
                    .computeIfAbsent(
                            about.isIsTblLevel() ? "" : Given.required(about.getPartName(), "partition's name"),
                            key -> new ArrayList<>());
            some.getStatsObj().forEach(column -> columns.add(Figures.read(column, about.getLastAnalyzed())));
        }
        bySubject.forEach((subject, byPartition) -> {
            long id = hive.tables().idForChange(subject.table());
            List<ColumnStatistics> ofTable = Objects.requireNonNullElseGet(byPartition.remove(""), ArrayList::new);
            if (merge) {
                hive.statistics().add(id, subject.engine(), ofTable, byPartition);
            } else {
                hive.statistics().put(id, subject.engine(), ofTable, byPartition);
            }
        });
        return true;
    }

    private boolean store(SetPartitionsStatsRequest request) {
        return store(hive, request.getColStats(), request.getEngine(), request.isNeedMerge());
    }

    private boolean delete(DeleteColumnStatisticsRequest request) {
        HiveName table = Given.name(request.getCat_name(), request.getDb_name(), request.getTbl_name());
        List<String> partitions = request.isTableLevel() ? List.of() : Given.list(request.getPart_names());
        if (partitions.isEmpty() && !request.isTableLevel()) {
            partitions = hive.partitions().names(table, Selection.ALL, HivePartitions.ALL);
        }
        return delete(table, request.getEngine(), partitions, Given.list(request.getCol_names()));
    }

    private boolean delete(HiveName table, @Nullable String engine, List<String> partitions, List<String> columns) {
        if (statistics.delete(hive.tables().idForChange(table), Figures.engine(engine), partitions, columns) == 0
                && !columns.isEmpty()) {
            throw missing(table);
        }
        return true;
    }

    private List<ColumnStatistics> ofTable(HiveName table, @Nullable String engine, List<String> columns) {
        return only(columns, statistics.ofTable(tables.outline(table).id(), Figures.engine(engine)));
    }

    private Map<String, List<ColumnStatistics>> ofPartitions(PartitionsStatsRequest request) {
        HiveName table = Given.name(request.getCatName(), request.getDbName(), request.getTblName());
        return ofPartitions(table, request.getEngine(), request.getPartNames(), request.getColNames());
    }

    private Map<String, List<ColumnStatistics>> ofPartitions(
            HiveName table, @Nullable String engine, List<String> names, List<String> columns) {
        Map<String, List<ColumnStatistics>> found =
                new TreeMap<>(statistics.ofPartitions(tables.outline(table).id(), Figures.engine(engine), names));
        found.replaceAll((name, all) -> only(columns, all));
        found.values().removeIf(List::isEmpty);
        return found;
    }

    private static Object one(HiveName table, @Nullable String partition, List<ColumnStatistics> found) {
        if (found.isEmpty()) {
            throw missing(table);
        }
        return Figures.write(table, partition, null, found);
    }

    private static List<ColumnStatistics> only(List<String> columns, List<ColumnStatistics> all) {
        Set<String> wanted = columns.stream().map(Names::fold).collect(Collectors.toSet());
        return all.stream().filter(column -> wanted.contains(column.column())).toList();
    }

    private static List<ColumnStatisticsObj> write(List<ColumnStatistics> columns) {
        return columns.stream().map(Figures::write).toList();
    }

    private static HiveException missing(HiveName table) {
        return HiveException.missing(ErrorCode.UNKNOWN_COLUMN, "The statistic asked of " + table);
    }
}
