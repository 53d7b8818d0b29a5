package dev.tarn.session.statements;

import dev.tarn.catalog.Backend;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Table;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.session.statements.ReplicaFacts.Copy;
import dev.tarn.session.statements.ReplicaFacts.Status;
import dev.tarn.storage.Site;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SHOW TABLETS, SHOW REPLICA and SHOW DATA, with Doris's columns. */
final class ReplicaListings {
    private static final int GRAPH_WIDTH = 100;

    private record Size(
            String table,
            String index,
            long bytes,
            long replicas,
            @Nullable Long rows,
            long remoteBytes) {
        static Size total(String table, String index, List<Size> parts) {
            return new Size(
                    table,
                    index,
                    sum(parts, Size::bytes),
                    sum(parts, Size::replicas),
                    null,
                    sum(parts, Size::remoteBytes));
        }
    }

    private ReplicaListings() {}

    static Result tablets(Statement.ShowTablets show, StatementContext context) {
        Map<Long, String> paths = context.snapshot().backends().stream()
                .collect(Collectors.toMap(Backend::id, backend -> BackendStatements.location(backend, context)));
        return ids().fixed(null, "SchemaHash")
                .number("Version", Copy::version)
                .number("LstSuccessVersion", Copy::version)
                .fixed(null, "LstFailedVersion", "LstFailedTime")
                .number("LocalDataSize", Copy::localBytes)
                .number("RemoteDataSize", Copy::remoteBytes)
                .number("RowCount", Copy::rows)
                .text("State", ReplicaListings::state)
                .fixed(null, "LstConsistencyCheckTime", "CheckVersion")
                .number("VisibleVersionCount", copy -> copy.shares().size())
                .number("VersionCount", copy -> copy.shares().size())
                .fixed(null, "QueryHits", "PathHash")
                .text("Path", copy -> paths.get(copy.replica().backendId()))
                .fixed(null, "MetaUrl", "CompactionStatus", "CooldownReplicaId", "CooldownMetaId")
                .show(facts(show.table(), context).copies(show.partitions(), false), show.filter(), context);
    }

    static Result replicas(Statement.ShowReplicas show, StatementContext context) {
        List<Copy> copies = facts(show.table(), context).copies(show.partitions(), !show.distribution());
        if (show.distribution()) {
            return distribution(copies).show(context.snapshot().backends(), show.filter(), context);
        }
        Set<Long> alive = aliveBackends(context);
        return ids().number("Version", Copy::version)
                .number("LastFailedVersion", copy -> copy.isWhole() ? -1 : copy.version())
                .number("LastSuccessVersion", Copy::version)
                .number("CommittedVersion", Copy::version)
                .fixed(null, "SchemaHash")
                .number("VersionNum", copy -> copy.shares().size())
                .fixed("false", "IsBad", "IsUserDrop")
                .text("State", ReplicaListings::state)
                .text("Status", copy -> status(copy, alive).name())
                .show(copies, show.filter(), context);
    }

    static void checkData(Statement.ShowData show, Access access) {
        Name table = show.table();
        if (table != null) {
            access.inspect(table);
        }
    }

    static Result data(Statement.ShowData show, StatementContext context) {
        Name name = show.table();
        List<Size> sizes = new ArrayList<>();
        Listing<Size> listing = new Listing<Size>().text("TableName", Size::table);
        if (name == null) {
            Schemas.tables(Schemas.databaseName(null, context), any -> true, context).stream()
                    .flatMap(described -> described.table().stream())
                    .filter(table -> context.names().rights().seesAllOf(Securable.of(table)))
                    .forEach(table -> sizes.add(Size.total(table.name(), "", sizes(new ReplicaFacts(table, context)))));
            sizes.add(Size.total("Total", "", sizes));
        } else {
            sizes.addAll(sizes(facts(name, context)));
            sizes.add(Size.total("", "Total", sizes));
            listing.text("IndexName", Size::index);
        }
        listing.text("Size", size -> BackendListing.size(size.bytes())).number("ReplicaCount", Size::replicas);
        if (name != null) {
            listing.column("RowCount", DataType.BIGINT, Size::rows);
        }
        return listing.text("RemoteSize", size -> BackendListing.size(size.remoteBytes()))
                .show(sizes);
    }

    private static List<Size> sizes(ReplicaFacts facts) {
        List<Size> sizes = new ArrayList<>();
        for (Table index : facts.indexes()) {
            List<Copy> copies = facts.copies(index, List.of(), false);
            sizes.add(new Size(
                    sizes.isEmpty() ? index.name() : "",
                    index.rollupName().orElse(index.name()),
                    sum(copies, Copy::localBytes),
                    copies.size(),
                    index.rows(),
                    facts.remoteBytes(index)));
        }
        return sizes;
    }

    private static Listing<Backend> distribution(List<Copy> copies) {
        Map<Long, List<Copy>> byBackend = copies.stream()
                .collect(Collectors.groupingBy(copy -> copy.replica().backendId()));
        ToLongFunction<Backend> count =
                backend -> byBackend.getOrDefault(backend.id(), List.of()).size();
        ToLongFunction<Backend> bytes =
                backend -> sum(byBackend.getOrDefault(backend.id(), List.of()), Copy::localBytes);
        long allBytes = sum(copies, Copy::localBytes);
        return new Listing<Backend>()
                .number("BackendId", Backend::id)
                .number("ReplicaNum", count::applyAsLong)
                .number("ReplicaSize", bytes::applyAsLong)
                .text("NumGraph", backend -> graph(count.applyAsLong(backend), copies.size()))
                .text("NumPercent", backend -> BackendListing.percent(count.applyAsLong(backend), copies.size()))
                .text("SizeGraph", backend -> graph(bytes.applyAsLong(backend), allBytes))
                .text("SizePercent", backend -> BackendListing.percent(bytes.applyAsLong(backend), allBytes));
    }

    private static Listing<Copy> ids() {
        return new Listing<Copy>()
                .number("TabletId", copy -> copy.shown(copy.tablet().id()))
                .number("ReplicaId", copy -> copy.shown(copy.replica().id()))
                .number("BackendId", copy -> copy.replica().backendId());
    }

    static Set<Long> aliveBackends(StatementContext context) {
        return context.catalog().storage().backends().stream()
                .filter(Site::isAlive)
                .map(Site::id)
                .collect(Collectors.toSet());
    }

    static Status status(Copy copy, Set<Long> alive) {
        if (copy.replica().equals(ReplicaFacts.NONE)) {
            return Status.MISSING;
        }
        if (!alive.contains(copy.replica().backendId())) {
            return Status.DEAD;
        }
        return copy.isWhole() ? Status.OK : Status.VERSION_ERROR;
    }

    private static String state(Copy copy) {
        return copy.isWhole() ? "NORMAL" : "CLONE";
    }

    private static String graph(long part, long whole) {
        return ">".repeat(whole == 0 ? 0 : (int) (GRAPH_WIDTH * part / whole));
    }

    private static ReplicaFacts facts(Name table, StatementContext context) {
        return new ReplicaFacts(context.names().table(table), context);
    }

    private static <T> long sum(List<T> items, ToLongFunction<T> part) {
        return items.stream().mapToLong(part).sum();
    }
}
