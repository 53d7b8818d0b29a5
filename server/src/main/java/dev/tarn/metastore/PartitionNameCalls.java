package dev.tarn.metastore;

import com.google.common.base.Strings;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartitions;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.HiveTables;
import dev.tarn.catalog.hive.PartitionNames;
import dev.tarn.catalog.hive.Selection;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetPartitionNamesPsRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionNamesPsResponse;
import org.apache.hadoop.hive.metastore.api.PartitionValuesRequest;
import org.apache.hadoop.hive.metastore.api.PartitionValuesResponse;
import org.apache.hadoop.hive.metastore.api.PartitionValuesRow;
import org.apache.hadoop.hive.metastore.api.PartitionsRequest;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.fetch_partition_names_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_num_partitions_by_filter_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_names_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_names_ps_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_names_ps_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_values_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.partition_name_has_valid_characters_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.partition_name_to_spec_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.partition_name_to_vals_args;
import org.jspecify.annotations.Nullable;

/** The calls about the names and values of partitions. */
final class PartitionNameCalls {
    private final HiveTables tables;
    private final HivePartitions partitions;

    PartitionNameCalls(Hive hive) {
        this.tables = hive.tables();
        this.partitions = hive.partitions();
    }

    void register(Calls calls) {
        calls.on(
                get_partition_names_args.class,
                given -> all(Given.name(given.getDb_name(), given.getTbl_name()), given.getMax_parts()));
        calls.on(fetch_partition_names_req_args.class, given -> {
            PartitionsRequest request = given.getPartitionReq();
            return all(
                    Given.name(request.getCatName(), request.getDbName(), request.getTblName()), request.getMaxParts());
        });
        calls.on(
                get_partition_names_ps_args.class,
                given -> partitions.names(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        PartitionReads.partial(given.getPart_vals()),
                        given.getMax_parts()));
        calls.on(get_partition_names_ps_req_args.class, given -> {
            GetPartitionNamesPsRequest request = given.getReq();
            HiveName table = Given.name(request.getCatName(), request.getDbName(), request.getTblName());
            return new GetPartitionNamesPsResponse(
                    partitions.names(table, PartitionReads.partial(request.getPartValues()), request.getMaxParts()));
        });
        calls.on(
                get_num_partitions_by_filter_args.class,
                given -> partitions
                        .names(
                                Given.name(given.getDb_name(), given.getTbl_name()),
                                PartitionReads.filter(given.getFilter()),
                                HivePartitions.ALL)
                        .size());
        calls.on(
                get_partition_values_args.class,
                given -> Given.ifMissing(HiveException.Kind.OTHER, () -> values(given.getRequest())));
        calls.on(
                partition_name_to_vals_args.class,
                given -> List.copyOf(PartitionNames.parse(Strings.nullToEmpty(given.getPart_name()))
                        .values()));
        calls.on(
                partition_name_to_spec_args.class,
                given -> PartitionNames.parse(Strings.nullToEmpty(given.getPart_name())));
        calls.on(partition_name_has_valid_characters_args.class, given -> true);
    }

    /** For the calls that take either. */
    static List<String> valuesOf(
            HiveTables tables, HiveName table, @Nullable List<String> values, @Nullable String name) {
        return name == null
                ? Given.required(values, "list of the partition's values")
                : valuesOf(tables.get(table), name);
    }

    /** The values in a name that a caller wrote, whose keys may be in any order. */
    static List<String> valuesOf(HiveTable table, @Nullable String name) {
        Map<String, String> values =
                PartitionNames.parse(Given.required(Strings.emptyToNull(name), "partition's name"));
        List<String> ordered = new ArrayList<>();
        for (HiveColumn key : table.partitionKeys()) {
            String value = values.get(key.name());
            if (value == null) {
                throw HiveException.missing(
                        ErrorCode.UNKNOWN_PARTITION, "Partition " + name + ", which lacks the key " + key.name() + ",");
            }
            ordered.add(value);
        }
        return ordered;
    }

    /** As in Hive, a missing table has none. */
    private List<String> all(HiveName table, int most) {
        Given.required(Strings.emptyToNull(table.database().name()), "database name");
        Given.required(Strings.emptyToNull(table.name()), "table's name");
        return tables.find(table).isEmpty() ? List.of() : partitions.names(table, Selection.ALL, most);
    }

    private PartitionValuesResponse values(PartitionValuesRequest request) {
        HiveName table = Given.name(request.getCatName(), request.getDbName(), request.getTblName());
        List<String> keys =
                tables.get(table).partitionKeys().stream().map(HiveColumn::name).toList();
        List<Integer> shown = places(keys, request.getPartitionKeys());
        Comparator<List<String>> order = (request.getPartitionOrderSize() > 0
                        ? places(keys, request.getPartitionOrder())
                        : shown)
                .stream()
                        .map(place -> Comparator.comparing((List<String> values) -> values.get(place)))
                        .reduce(Comparator::thenComparing)
                        .orElseThrow();
        Stream<List<String>> rows =
                partitions.names(table, PartitionReads.filter(request.getFilter()), HivePartitions.ALL).stream()
                        .map(PartitionNames::values)
                        .sorted(request.isAscending() ? order : order.reversed())
                        .map(values -> shown.stream().map(values::get).toList());
        return new PartitionValuesResponse((request.isApplyDistinct() ? rows.distinct() : rows)
                .limit(request.getMaxParts() < 0 ? Long.MAX_VALUE : request.getMaxParts())
                .map(PartitionValuesRow::new)
                .toList());
    }

    private static List<Integer> places(List<String> keys, List<FieldSchema> wanted) {
        List<Integer> places = wanted.stream()
                .map(key -> keys.indexOf(Names.fold(Strings.nullToEmpty(key.getName()))))
                .toList();
        if (places.isEmpty() || places.contains(-1)) {
            throw HiveException.other("The request must name some of the partition keys " + keys, "");
        }
        return places;
    }
}
