package dev.tarn.session.statements;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tarn.catalog.ExportJobs;
import dev.tarn.formats.DorisProperties;
import dev.tarn.formats.RowSource;
import dev.tarn.lake.PrefixWriter;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Position;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** EXPORT and SHOW EXPORT. An export is over when its statement returns, so a client that polls finds it so at once. */
final class ExportStatements {
    private static final long USUAL_TIMEOUT_SECONDS = 7200;

    private ExportStatements() {}

    static void mayExport(Statement.Export export, Access access) {
        OutfileStatements.mayWrite(export.path(), export.properties(), access);
    }

    static Result export(Statement.Export export, StatementContext context) {
        DorisProperties properties = new DorisProperties(export.properties());
        String label = properties.text("label", "export_" + UUID.randomUUID());
        long timeout = properties.count("timeout", USUAL_TIMEOUT_SECONDS);
        String format = properties.text("format", "csv");
        // The engine writes on all cores, from one snapshot, whatever these say.
        properties.count("parallelism", 1);
        properties.choice("data_consistency", "partition", "none");
        List<String> columns = properties.list("columns");
        PrefixWriter writer = OutfileStatements.files(context).writer(export.path(), format, "\t", properties);
        Name table = export.table().name();
        RowSource rows = context.planner().prepare(query(export, columns)).source();
        String database = context.names().lakeName(table).isPresent()
                ? context.session().database()
                : context.names().databaseOf(table).name();
        String task = json(
                List.of("db", "tbl", "partitions", "columns", "format"),
                List.of(database, table.last(), export.table().partitions(), String.join(",", columns), format));
        context.session().activity().limit(Duration.ofSeconds(timeout), "timeout");
        context.catalog()
                .exportJobs()
                .run(
                        new ExportJobs.Request(
                                database, label, context.access().user().toString(), task, export.path(), timeout),
                        InstantSource.system(),
                        () -> outfileInfo(OutfileStatements.summary(writer, rows, export.position())));
        return Result.ok();
    }

    private static Query query(Statement.Export export, List<String> columns) {
        Position at = export.position();
        List<SelectItem> items = columns.isEmpty()
                ? List.of(new SelectItem.Star(at))
                : columns.stream()
                        .map(name -> name.replaceAll("^`|`$", ""))
                        .<SelectItem>map(name ->
                                new SelectItem.Single(at, new Expression.Column(at, List.of(name), false), null, name))
                        .toList();
        QueryBody body = new QueryBody.Select(at, false, items, export.table(), export.where(), null, null, null);
        return new Query(at, false, List.of(), body, List.of(), Limit.NONE);
    }

    private static String outfileInfo(List<?> summary) {
        List<String> keys = List.of("fileNumber", "totalRows", "fileSize", "url", "writeTime", "writeSpeed");
        return "[[" + json(keys, summary) + "]]";
    }

    private static String json(List<String> keys, List<?> values) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> "\"%s\":\"%s\""
                        .formatted(
                                keys.get(i),
                                new String(
                                        JsonStringEncoder.getInstance().quoteAsString(String.valueOf(values.get(i))))))
                .collect(Collectors.joining(",", "{", "}"));
    }

    /** Administrators see all exports, and others their own. */
    static Result show(Statement.ShowExport show, StatementContext context) {
        Name named = show.database();
        String database = named == null ? context.session().database() : named.last();
        boolean all = context.access().isAdministrator();
        List<ExportJobs.Job> jobs = context.catalog().exportJobs().in(database).stream()
                .filter(job -> all
                        || job.request().user().equals(context.access().user().toString()))
                .toList();
        // The last column is only for the filter, where Doris calls JobId so.
        Listing<ExportJobs.Job> listing = listing(context.now().getZone()).number("Id", ExportJobs.Job::id);
        int shown = listing.fields().size() - 1;
        return Result.of(
                listing.fields().subList(0, shown),
                Listings.filter(listing.fields(), listing.rows(jobs), show.filter(), 1, context).toList().stream()
                        .map(row -> row.subList(0, shown))
                        .toList());
    }

    private static Listing<ExportJobs.Job> listing(ZoneId zone) {
        return new Listing<ExportJobs.Job>()
                .number("JobId", ExportJobs.Job::id)
                .text("Label", job -> job.request().label())
                .text("State", job -> job.state().name())
                .text("Progress", job -> job.state() == ExportJobs.State.FINISHED ? "100%" : "0%")
                .column("TaskInfo", DataType.STRING, job -> job.request().task())
                .text("Path", job -> job.request().path())
                .time("CreateTime", ExportJobs.Job::started, zone)
                .time("StartTime", ExportJobs.Job::started, zone)
                .time("FinishTime", ExportJobs.Job::ended, zone)
                .number("Timeout", job -> job.request().timeoutSeconds())
                .column("ErrorMsg", DataType.STRING, job -> outcomeIf(ExportJobs.State.CANCELLED, job))
                .column("OutfileInfo", DataType.STRING, job -> outcomeIf(ExportJobs.State.FINISHED, job));
    }

    private static @Nullable String outcomeIf(ExportJobs.State state, ExportJobs.Job job) {
        return job.state() == state ? job.outcome() : null;
    }
}
