package dev.tarn.session.statements;

import dev.tarn.catalog.Privilege;
import dev.tarn.query.bind.Namespace;
import dev.tarn.session.Result;
import dev.tarn.session.process.Activity;
import dev.tarn.session.process.Activity.Report;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** SHOW PROCESSLIST and KILL. A user sees and stops their own sessions; an administrator, everyone's. */
final class ProcessStatements {
    private static final int BRIEF_TEXT = 100;

    private ProcessStatements() {}

    static Result show(Statement.ShowProcessList show, StatementContext context) {
        return table(show.full(), context).show();
    }

    static SystemTable<?> table(boolean full, StatementContext context) {
        Listing<Report> listing = new Listing<Report>()
                .text(
                        "CurrentConnected",
                        report -> report.id() == context.session().id() ? "Yes" : "No")
                .number("Id", Report::id)
                .text("User", report -> report.login().account().name())
                .text("Host", report -> report.login().address())
                .time("LoginTime", Report::opened, context.now().getZone())
                .fixed(Namespace.INTERNAL, "Catalog")
                .text("Db", Report::database)
                .text("Command", report -> report.state() == Activity.State.IDLE ? "Sleep" : "Query")
                .number(
                        "Time",
                        report ->
                                Duration.between(report.since(), Instant.now()).toSeconds())
                .text("State", report -> Names.fold(report.state().name()))
                .fixed("", "QueryId", "TraceId")
                .text("Info", report -> full ? report.text() : brief(report.text()))
                .column("Progress", DataType.BIGINT, ProcessStatements::percentDone);
        return new SystemTable<>(
                listing,
                () -> context.session().activity().processes().all().stream()
                        .filter(activity -> reaches(activity, context))
                        .map(Activity::report)
                        .toList());
    }

    static Result kill(Statement.Kill kill, StatementContext context) {
        Optional<Activity> found = context.session().activity().processes().all().stream()
                .filter(activity -> activity.id() == kill.connection())
                .findAny();
        if (found.filter(activity -> isOwn(activity, context)).isEmpty()) {
            context.access().global(Privilege.ADMIN);
        }
        Activity target = found.orElseThrow(() -> new TarnException(
                ErrorCode.UNKNOWN_CONNECTION,
                "Unknown thread id: " + kill.connection(),
                kill.position(),
                "SHOW PROCESSLIST lists the connections."));
        if (kill.queryOnly()) {
            target.cancel();
        } else {
            target.kill();
        }
        return Result.ok();
    }

    private static @Nullable Long percentDone(Report report) {
        return report.progress().isPresent()
                ? (Long) Math.round(report.progress().getAsDouble() * 100)
                : null;
    }

    static boolean reaches(Activity activity, StatementContext context) {
        return isOwn(activity, context) || context.access().isAdministrator();
    }

    private static boolean isOwn(Activity activity, StatementContext context) {
        return activity.login().account().id() == context.access().user().id();
    }

    private static @Nullable String brief(@Nullable String text) {
        return text == null || text.codePointCount(0, text.length()) <= BRIEF_TEXT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, BRIEF_TEXT));
    }
}
