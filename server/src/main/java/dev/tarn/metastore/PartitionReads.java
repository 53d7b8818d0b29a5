package dev.tarn.metastore;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveGrant;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePartition;
import dev.tarn.catalog.hive.HivePartitions;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.PartitionNames;
import dev.tarn.catalog.hive.Selection;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.LikeMatcher;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.GetPartitionRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionResponse;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByFilterRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesResult;
import org.apache.hadoop.hive.metastore.api.GetPartitionsFilterSpec;
import org.apache.hadoop.hive.metastore.api.GetPartitionsPsWithAuthRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsPsWithAuthResponse;
import org.apache.hadoop.hive.metastore.api.GetPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsResponse;
import org.apache.hadoop.hive.metastore.api.GetProjectionsSpec;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PartitionSpec;
import org.apache.hadoop.hive.metastore.api.PartitionsRequest;
import org.apache.hadoop.hive.metastore.api.PartitionsResponse;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_part_specs_by_filter_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_by_name_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_with_auth_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_by_filter_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_by_filter_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_by_names_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_by_names_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_ps_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_ps_with_auth_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_ps_with_auth_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_pspec_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_with_auth_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_with_specs_args;
import org.jspecify.annotations.Nullable;

/** The calls that get partitions. */
final class PartitionReads {
    private final Hive hive;
    private final HivePartitions partitions;
    private final int limit;

    PartitionReads(Hive hive, int limit) {
        this.hive = hive;
        this.partitions = hive.partitions();
        this.limit = limit;
    }

    void register(Calls calls) {
        registerSingle(calls);
        registerLists(calls);
        registerRequests(calls);
        new PartitionNameCalls(hive).register(calls);
    }

    private void registerSingle(Calls calls) {
        calls.on(
                get_partition_args.class,
                given -> get(Given.name(given.getDb_name(), given.getTbl_name()), given.getPart_vals()));
        calls.on(get_partition_req_args.class, given -> {
            GetPartitionRequest request = given.getReq();
            return new GetPartitionResponse(get(
                    Given.name(request.getCatName(), request.getDbName(), request.getTblName()),
                    request.getPartVals()));
        });
        calls.on(get_partition_with_auth_args.class, given -> {
            HiveName table = Given.name(given.getDb_name(), given.getTbl_name());
            return withRights(
                            table,
                            List.of(get(table, given.getPart_vals())),
                            given.getUser_name(),
                            given.getGroup_names())
                    .get(0);
        });
        calls.on(get_partition_by_name_args.class, given -> {
            HiveName table = Given.name(given.getDb_name(), given.getTbl_name());
            return get(table, PartitionNameCalls.valuesOf(hive.tables().get(table), given.getPart_name()));
        });
    }

    private void registerLists(Calls calls) {
        calls.on(
                get_partitions_args.class,
                given ->
                        list(Given.name(given.getDb_name(), given.getTbl_name()), Selection.ALL, given.getMax_parts()));
        calls.on(get_partitions_with_auth_args.class, given -> {
            HiveName table = Given.name(given.getDb_name(), given.getTbl_name());
            return withRights(
                    table,
                    list(table, Selection.ALL, given.getMax_parts()),
                    given.getUser_name(),
                    given.getGroup_names());
        });
        calls.on(
                get_partitions_ps_args.class,
                given -> list(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        partial(given.getPart_vals()),
                        given.getMax_parts()));
        // Spark asks this one for all partitions with an empty list, which the others refuse.
        calls.on(get_partitions_ps_with_auth_args.class, given -> {
            HiveName table = Given.name(given.getDb_name(), given.getTbl_name());
            return withRights(
                    table,
                    list(
                            table,
                            new Selection.Partial(Given.required(given.getPart_vals(), "list of values")),
                            given.getMax_parts()),
                    given.getUser_name(),
                    given.getGroup_names());
        });
        calls.on(
                get_partitions_by_filter_args.class,
                given -> list(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        filter(given.getFilter()),
                        given.getMax_parts()));
        calls.on(
                get_partitions_by_names_args.class,
                given -> named(Given.name(given.getDb_name(), given.getTbl_name()), given.getNames()));
        calls.on(
                get_partitions_pspec_args.class,
                given -> specs(
                        Given.name(given.getDb_name(), given.getTbl_name()), Selection.ALL, given.getMax_parts()));
        calls.on(
                get_part_specs_by_filter_args.class,
                given -> specs(
                        Given.name(given.getDb_name(), given.getTbl_name()),
                        filter(given.getFilter()),
                        given.getMax_parts()));
    }

    private void registerRequests(Calls calls) {
        calls.on(get_partitions_req_args.class, given -> {
            PartitionsRequest request = given.getReq();
            List<Partition> found = list(
                    Given.name(request.getCatName(), request.getDbName(), request.getTblName()),
                    Selection.ALL,
                    request.getMaxParts());
            return new PartitionsResponse(trim(
                    found,
                    request.isSkipColumnSchemaForPartition(),
                    request.getIncludeParamKeyPattern(),
                    request.getExcludeParamKeyPattern()));
        });
        calls.on(get_partitions_by_filter_req_args.class, given -> {
            GetPartitionsByFilterRequest request = given.getReq();
            List<Partition> found = list(
                    Given.name(request.getCatName(), request.getDbName(), request.getTblName()),
                    filter(request.getFilter()),
                    request.getMaxParts());
            return trim(
                    found,
                    request.isSkipColumnSchemaForPartition(),
                    request.getIncludeParamKeyPattern(),
                    request.getExcludeParamKeyPattern());
        });
        calls.on(get_partitions_ps_with_auth_req_args.class, given -> byValues(given.getReq()));
        calls.on(get_partitions_by_names_req_args.class, given -> byNames(given.getReq()));
        calls.on(get_partitions_with_specs_args.class, given -> withSpecs(given.getRequest()));
    }

    private GetPartitionsPsWithAuthResponse byValues(GetPartitionsPsWithAuthRequest request) {
        HiveName table = Given.name(request.getCatName(), request.getDbName(), request.getTblName());
        Selection selection = request.isSetPartVals() ? partial(request.getPartVals()) : Selection.ALL;
        if (request.isSetPartNames()) {
            selection = new Selection.Named(request.getPartNames());
        }
        List<Partition> found = withRights(
                table, list(table, selection, request.getMaxParts()), request.getUserName(), request.getGroupNames());
        return new GetPartitionsPsWithAuthResponse(trim(
                found,
                request.isSkipColumnSchemaForPartition(),
                request.getIncludeParamKeyPattern(),
                request.getExcludeParamKeyPattern()));
    }

    private GetPartitionsByNamesResult byNames(GetPartitionsByNamesRequest request) {
        HiveName name = Given.name(request.getDb_name(), request.getTbl_name());
        List<Partition> found = named(name, request.getNames());
        if (request.isGet_col_stats() && !found.isEmpty()) {
            found = List.copyOf(found);
            HiveTable table = hive.tables().get(name);
            var statistics =
                    hive.statistics().ofPartitions(table.id(), Figures.engine(request.getEngine()), request.getNames());
            for (Partition partition : found) {
                String partitionName = PartitionNames.of(table.partitionKeys(), partition.getValues());
                var own = statistics.get(partitionName);
                partition.setColStats(
                        own == null ? null : Figures.write(name, partitionName, request.getEngine(), own));
            }
        }
        return new GetPartitionsByNamesResult(trim(
                found,
                request.isSkipColumnSchemaForPartition(),
                request.getIncludeParamKeyPattern(),
                request.getExcludeParamKeyPattern()));
    }

    /** The list of wanted fields only saves bytes, so every field is sent. */
    private GetPartitionsResponse withSpecs(GetPartitionsRequest request) {
        HiveName table = Given.name(request.getCatName(), request.getDbName(), request.getTblName());
        GetPartitionsFilterSpec spec =
                Objects.requireNonNullElseGet(request.getFilterSpec(), GetPartitionsFilterSpec::new);
        List<String> filters = Given.list(spec.getFilters());
        Selection selection = !spec.isSetFilterMode()
                ? Selection.ALL
                : switch (spec.getFilterMode()) {
                    case BY_NAMES -> new Selection.Named(filters);
                    case BY_VALUES -> new Selection.Partial(filters);
                    case BY_EXPR ->
                        filter(filters.stream()
                                .map(filter -> "(" + filter + ")")
                                .collect(Collectors.joining(" and ")));
                };
        GetProjectionsSpec fields = Objects.requireNonNullElseGet(request.getProjectionSpec(), GetProjectionsSpec::new);
        List<Partition> found = list(table, selection, HivePartitions.ALL);
        return new GetPartitionsResponse(PartitionSpecs.of(
                hive.tables().get(table),
                trim(found, false, fields.getIncludeParamKeyPattern(), fields.getExcludeParamKeyPattern())));
    }

    private Partition get(HiveName table, @Nullable List<String> values) {
        return partitions
                .find(table, Given.required(values, "list of the partition's values"))
                .map(partition -> ToThrift.partition(table, partition))
                .orElseThrow(() ->
                        HiveException.missing(ErrorCode.UNKNOWN_PARTITION, "Partition " + values + " of " + table));
    }

    private List<Partition> list(HiveName table, Selection selection, int most) {
        boolean limited = limit >= 0 && (most < 0 || most > limit);
        List<HivePartition> found = partitions.list(table, selection, limited ? limit + 1 : most);
        if (limited && (most > limit || found.size() > limit)) {
            throw HiveException.other(
                    "Number of partitions scanned on table '" + table.name() + "' exceeds limit (=" + limit + ")",
                    "Ask for fewer, or raise --metastore-max-partitions.");
        }
        return ToThrift.partitions(table, found);
    }

    /** The limit is not for these, as clients fetch by name in batches to keep below it. */
    private List<Partition> named(HiveName table, @Nullable List<String> names) {
        return ToThrift.partitions(
                table,
                partitions.list(
                        table, new Selection.Named(Given.required(names, "list of names")), HivePartitions.ALL));
    }

    private List<PartitionSpec> specs(HiveName table, Selection selection, int most) {
        return PartitionSpecs.of(hive.tables().get(table), list(table, selection, most));
    }

    private List<Partition> withRights(
            HiveName table, List<Partition> found, @Nullable String user, @Nullable List<String> groups) {
        if (found.isEmpty()
                || !Boolean.parseBoolean(hive.tables().get(table).parameters().get("PARTITION_LEVEL_PRIVILEGE"))) {
            return found;
        }
        PrivilegeCalls privileges = new PrivilegeCalls(hive);
        List<Partition> copies = List.copyOf(found);
        copies.forEach(partition -> partition.setPrivileges(privileges.held(
                new HiveGrant.Target(table.database(), table.name(), partition.getValues(), null), user, groups)));
        return copies;
    }

    static List<Partition> trim(
            List<Partition> found, boolean withoutColumns, @Nullable String included, @Nullable String excluded) {
        Predicate<String> wanted = Strings.isNullOrEmpty(included) ? key -> true : new LikeMatcher(included);
        Predicate<String> kept =
                Strings.isNullOrEmpty(excluded) ? wanted : wanted.and(new LikeMatcher(excluded).negate());
        return Lists.transform(found, partition -> {
            if (withoutColumns && partition.isSetSd()) {
                partition.getSd().setCols(List.of());
            }
            if (included != null || excluded != null) {
                partition.setParameters(Maps.filterKeys(partition.getParameters(), kept::test));
            }
            return partition;
        });
    }

    static Selection partial(@Nullable List<String> values) {
        return new Selection.Partial(
                Given.required(values == null || values.isEmpty() ? null : values, "list of values"));
    }

    static Selection filter(@Nullable String text) {
        return new Selection.Filter(Strings.nullToEmpty(text));
    }
}
