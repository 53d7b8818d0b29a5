package dev.tarn.session.statements;

import com.google.common.base.Joiner;
import dev.tarn.catalog.LakeCatalog;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.NameFilter;
import dev.tarn.query.bind.Namespace;
import dev.tarn.session.Result;
import dev.tarn.session.statements.ReplicaFacts.Copy;
import dev.tarn.session.statements.ReplicaFacts.Status;
import dev.tarn.storage.LakeFiles;
import dev.tarn.syntax.tree.Name;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Listings that the console draws and that no statement gives. None of them waits in the queue. */
public final class Overviews {
    private static final int MOST_FILES = 5000;

    private record Bucket(String partition, List<Copy> copies, List<Status> statuses) {
        Copy first() {
            return copies.get(0);
        }
    }

    private Overviews() {}

    /** A table of {@code information_schema}, whole. */
    public static Result system(String table, StatementContext context) {
        return SystemTables.named(Namespace.INFORMATION_SCHEMA, table, NameFilter.NONE, context)
                .show();
    }

    /** A user reaches the statements that the history shows to that user. */
    public static Result cancel(long query, StatementContext context) {
        context.session().activity().processes().all().stream()
                .filter(activity -> ProcessStatements.reaches(activity, context))
                .forEach(activity -> activity.cancel(query));
        return Result.ok();
    }

    /** A row for each bucket of the table itself, with the status of each replica. */
    public static Result buckets(Name name, StatementContext context) {
        context.access().global(Privilege.ADMIN);
        Table table = context.names().table(name);
        Map<Long, String> partitions =
                table.partitions().stream().collect(Collectors.toMap(Partition::id, Partition::name));
        Set<Long> alive = ReplicaListings.aliveBackends(context);
        List<Bucket> buckets = new ReplicaFacts(table, context)
                .copies(table, List.of(), true).stream()
                        .collect(Collectors.groupingBy(
                                copy -> copy.tablet().id(), LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .map(copies -> new Bucket(
                                Objects.requireNonNull(
                                        partitions.get(copies.get(0).tablet().partitionId())),
                                copies,
                                copies.stream()
                                        .map(copy -> ReplicaListings.status(copy, alive))
                                        .toList()))
                        .toList();
        return new Listing<Bucket>()
                .text("Partition", Bucket::partition)
                .number("Bucket", bucket -> bucket.first().tablet().bucket())
                .number("Rows", bucket -> bucket.first().rows())
                .number(
                        "Bytes",
                        bucket -> bucket.first().shares().stream()
                                .mapToLong(ReplicaFacts.Share::bytes)
                                .sum())
                .text("Replicas", bucket -> Joiner.on(',').join(bucket.statuses()))
                .show(buckets);
    }

    /** What lies directly in a folder of a catalog of files: folders first, and nothing hidden. */
    public static Result files(String catalog, List<String> path, StatementContext context) {
        context.access().catalog(Privilege.SELECT, catalog);
        LakeCatalog source = context.lake().requireCatalog(context.snapshot(), catalog);
        return new Listing<LakeFiles.Child>()
                .text("Name", LakeFiles.Child::name)
                .text("Kind", child -> child.isFolder() ? "folder" : "file")
                .number("Bytes", LakeFiles.Child::bytes)
                .time("Modified", LakeFiles.Child::modified, context.now().getZone())
                .show(context.lake().children(source, path, MOST_FILES, context.lakeContext()));
    }
}
