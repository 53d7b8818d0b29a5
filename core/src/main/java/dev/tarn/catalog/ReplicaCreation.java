package dev.tarn.catalog;

import com.google.common.collect.Sets;
import dev.tarn.schema.Placer;
import dev.tarn.schema.Tiers;
import dev.tarn.storage.Manifests;
import dev.tarn.storage.Site;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Ends a commit that made or changed tables: it checks their groups and policies, places the tablets of new partitions,
 * and has their backends record them. If the commit is then refused, {@link #undo} takes those records back.
 */
final class ReplicaCreation {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private final Sites sites;
    private final List<Manifests> sent = new ArrayList<>();

    ReplicaCreation(Sites sites) {
        this.sites = sites;
    }

    void finish(Transaction transaction) {
        Sql sql = transaction.sql();
        NewPlacements changes = transaction.placements();
        for (long table : changes.tables) {
            Map<String, String> properties =
                    Parameters.TABLE.readWhere(sql, "= ?", table).of(table);
            ColocationGroup.of(sql, table, properties).ifPresent(group -> group.check(sql, table));
            changes.policies.addAll(Tiers.policies(properties));
        }
        changes.policies.forEach(policy -> StoragePolicy.require(sql, policy));
        changes.partitions.forEach((table, partitions) -> {
            if (!partitions.isEmpty()) {
                create(transaction, table, partitions);
            }
        });
    }

    void undo() {
        sent.forEach(Manifests::undo);
    }

    private void create(Transaction transaction, Table table, List<Partition> partitions) {
        Sql sql = transaction.sql();
        List<Backend> backends = Backend.readAll(sql);
        Placer placer = sites.placer(backends, Duration.ZERO);
        FirstLayouts planner = new FirstLayouts(sql, table, placer, transaction.time());
        Set<Long> present = Set.copyOf(sql.numbers(
                "SELECT `PART_ID` FROM `PARTITIONS` WHERE `TBL_ID` = ? AND `PART_ID` >= ?",
                table.id(),
                partitions.stream().mapToLong(Partition::id).min().orElseThrow()));
        NavigableMap<Long, List<Set<Long>>> layouts = new TreeMap<>();
        for (Partition partition : partitions) {
            if (present.contains(partition.id())) {
                List<Set<Long>> layout = planner.of(partition, transaction.placements().strict);
                boolean adopts =
                        backends.size() > 1 && transaction.placements().adopters.contains(partition.id());
                layouts.put(partition.id(), adopts ? planner.followingFiles(partition, layout) : layout);
            }
        }
        if (layouts.isEmpty()) {
            return;
        }
        List<Tablet> tablets = Tablets.insert(sql, layouts);
        Map<Site, String> texts = new LinkedHashMap<>();
        backends.forEach(backend ->
                manifest(table, tablets, backend.id()).ifPresent(text -> texts.put(sites.of(backend), text)));
        String path = Layout.manifest(table.id(), ThreadLocalRandom.current().nextLong());
        for (Site site : texts.keySet()) {
            sql.insert(
                    "TARN_MANIFESTS",
                    "TBL_ID, FIRST_PART_ID, LAST_PART_ID, BACKEND_ID, PATH",
                    table.id(),
                    layouts.firstKey(),
                    layouts.lastKey(),
                    site.id(),
                    path);
        }
        Manifests manifests = sites.storage().writeManifests(path, texts);
        sent.add(manifests);
        requireEnough(manifests.await(TIME_LIMIT), tablets, transaction.placements().strict);
    }

    /** A line for each partition and index, with the tablets that this backend has of them. */
    private static Optional<String> manifest(Table table, List<Tablet> tablets, long backend) {
        Map<Long, StringBuilder> byPartition = new LinkedHashMap<>();
        for (Tablet tablet : tablets) {
            if (tablet.replicas().stream().anyMatch(replica -> replica.backendId() == backend)) {
                byPartition
                        .computeIfAbsent(tablet.partitionId(), id -> new StringBuilder())
                        .append(' ')
                        .append(tablet.id());
            }
        }
        List<Long> indexes = new ArrayList<>(List.of(Table.BASE_INDEX));
        table.definition().rollups().forEach(rollup -> indexes.add((long) rollup.id()));
        StringBuilder text = new StringBuilder();
        byPartition.forEach((partition, ids) -> indexes.forEach(
                index -> text.append("partition " + partition + " index " + index + " tablets" + ids + "\n")));
        return Optional.of(text.toString()).filter(lines -> !lines.isEmpty());
    }

    private static void requireEnough(Map<Site, TarnException> failures, List<Tablet> tablets, boolean strict) {
        Set<Long> failed = failures.keySet().stream().map(Site::id).collect(Collectors.toSet());
        Predicate<Set<Long>> hasMajority =
                held -> Sets.difference(held, failed).size() >= Tablet.majorityOf(held.size());
        if (!failed.isEmpty()
                && (strict || !tablets.stream().map(Tablet::backends).allMatch(hasMajority))) {
            throw new TarnException(
                    ErrorCode.STORAGE,
                    failures.values().stream().map(TarnException::reason).collect(Collectors.joining(". ")),
                    "Nothing was created. Bring the backend back, or add another; SHOW BACKENDS lists their health.");
        }
    }
}
