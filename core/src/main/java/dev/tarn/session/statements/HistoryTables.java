package dev.tarn.session.statements;

import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.UpkeepLog;
import dev.tarn.session.process.Execution.Report;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Predicate;

/** What this process has done lately. Users see their own statements, and administrators all of them and the upkeep. */
final class HistoryTables {
    private static final int MILLIS_SCALE = 3;

    private HistoryTables() {}

    static SystemTable<?> queries(StatementContext context) {
        Listing<Report> listing = common(context)
                .number("RESULT_ROWS", Report::rows)
                .column("QUEUED_MS", DataType.DOUBLE, report -> millis(report.queued()))
                .column("RUNNING_MS", DataType.DOUBLE, report -> millis(report.running()))
                .column("SENDING_MS", DataType.DOUBLE, report -> millis(report.sending()))
                .column("PROFILE", DataType.STRING, Report::profile);
        return new SystemTable<>(listing, () -> visible(report -> true, context));
    }

    static SystemTable<?> loads(StatementContext context) {
        Listing<Report> listing = common(context)
                .text("TABLE_NAME", Report::target)
                .text("LABEL", Report::label)
                .number("LOADED_ROWS", Report::rows)
                .number("REJECTED_ROWS", Report::rejected);
        return new SystemTable<>(listing, () -> visible(report -> report.target() != null, context));
    }

    static SystemTable<?> upkeep(StatementContext context) {
        ZoneId zone = context.now().getZone();
        Listing<UpkeepLog.Tally> listing = new Listing<UpkeepLog.Tally>()
                .text("JOB", tally -> tally.job().title())
                .number("RUNS", UpkeepLog.Tally::runs)
                .time("LAST_RUN", UpkeepLog.Tally::lastRun, zone)
                .number("FAILURES", UpkeepLog.Tally::failures)
                .time("LAST_FAILURE", UpkeepLog.Tally::lastFailure, zone);
        return new SystemTable<>(listing, () -> upkeepLog(context).tallies());
    }

    static SystemTable<?> upkeepErrors(StatementContext context) {
        Listing<UpkeepLog.Problem> listing = new Listing<UpkeepLog.Problem>()
                .time("FAILED_AT", UpkeepLog.Problem::time, context.now().getZone())
                .text("JOB", problem -> problem.job().title())
                .column("ERROR", DataType.STRING, UpkeepLog.Problem::message);
        return new SystemTable<>(listing, () -> upkeepLog(context).problems());
    }

    private static UpkeepLog upkeepLog(StatementContext context) {
        context.access().global(Privilege.ADMIN);
        return context.catalog().upkeepLog();
    }

    private static Listing<Report> common(StatementContext context) {
        return new Listing<Report>()
                .number("QUERY_ID", report -> report.subject().id())
                .number("CONNECTION_ID", report -> report.subject().connection())
                .text("USER_NAME", report -> report.subject().login().account().name())
                .text("HOST", report -> report.subject().login().address())
                .text("DB", report -> report.subject().database())
                .time(
                        "STARTED_AT",
                        report -> report.subject().started(),
                        context.now().getZone())
                .text("STATE", report -> Names.fold(report.state().name()))
                .column(
                        "TOTAL_MS",
                        DataType.DOUBLE,
                        report -> millis(report.queued().plus(report.running()).plus(report.sending())))
                .column(
                        "STATEMENT",
                        DataType.STRING,
                        report -> report.subject().text().get())
                .column("ERROR", DataType.STRING, Report::error);
    }

    private static List<Report> visible(Predicate<Report> wanted, StatementContext context) {
        boolean all = context.access().isAdministrator();
        long user = context.access().user().id();
        return context.session().activity().processes().history().reports().stream()
                .filter(report -> all || report.subject().login().account().id() == user)
                .filter(wanted)
                .toList();
    }

    private static double millis(Duration time) {
        return BigDecimal.valueOf(time.toNanos() / 1000, MILLIS_SCALE).doubleValue();
    }
}
