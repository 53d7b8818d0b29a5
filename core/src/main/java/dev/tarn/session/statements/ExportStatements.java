package dev.tarn.session.statements;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tarn.catalog.ExportJobs;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Securable;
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
import dev.tarn.types.Field;
import dev.tarn.types.Position;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** EXPORT and SHOW EXPORT. An export is over when its statement returns, so a client that polls finds it so at once. */
final class ExportStatements {
    private static final long USUAL_TIMEOUT_SECONDS = 7200;
    private static final List<Field> FIELDS = List.of(
            new Field("JobId", DataType.BIGINT),
            new Field("Label", DataType.VARCHAR),
            new Field("State", DataType.VARCHAR),
            new Field("Progress", DataType.VARCHAR),
            new Field("TaskInfo", DataType.STRING),
            new Field("Path", DataType.VARCHAR),
            new Field("CreateTime", DataType.DATETIME),
            new Field("StartTime", DataType.DATETIME),
            new Field("FinishTime", DataType.DATETIME),
            new Field("Timeout", DataType.BIGINT),
            new Field("ErrorMsg", DataType.STRING),
            new Field("OutfileInfo", DataType.STRING),
            // Only for the filter, where Doris calls JobId so.
            new Field("Id", DataType.BIGINT));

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
        boolean all = context.access().rights().allows(Privilege.ADMIN, Securable.GLOBAL);
        List<List<?>> rows = context.catalog().exportJobs().in(database).stream()
                .filter(job -> all
                        || job.request().user().equals(context.access().user().toString()))
                .<List<?>>map(job -> row(job, context.now().getZone()))
                .toList();
        int shown = FIELDS.size() - 1;
        return Result.of(
                FIELDS.subList(0, shown),
                Listings.filter(FIELDS, rows, show.filter(), 1, context).toList().stream()
                        .map(row -> row.subList(0, shown))
                        .toList());
    }

    private static List<?> row(ExportJobs.Job job, ZoneId zone) {
        boolean finished = job.state() == ExportJobs.State.FINISHED;
        return Arrays.asList(
                job.id(),
                job.request().label(),
                job.state().name(),
                finished ? "100%" : "0%",
                job.request().task(),
                job.request().path(),
                local(job.started(), zone),
                local(job.started(), zone),
                local(job.ended(), zone),
                job.request().timeoutSeconds(),
                job.state() == ExportJobs.State.CANCELLED ? job.outcome() : null,
                finished ? job.outcome() : null,
                job.id());
    }

    private static @Nullable LocalDateTime local(@Nullable Instant moment, ZoneId zone) {
        return moment == null ? null : LocalDateTime.ofInstant(moment, zone).withNano(0);
    }
}
