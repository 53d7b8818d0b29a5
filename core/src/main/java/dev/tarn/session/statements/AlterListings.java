package dev.tarn.session.statements;

import dev.tarn.catalog.AlterJob;
import dev.tarn.catalog.AlterJob.Listed;
import dev.tarn.catalog.Database;
import dev.tarn.catalog.Table;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.schema.RollupRules;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** SHOW ALTER TABLE and SHOW CREATE MATERIALIZED VIEW, in Doris's columns. */
final class AlterListings {
    private AlterListings() {}

    /** A change is over when its statement is, so every job here has ended. */
    static Result jobs(Statement.ShowAlterTable show, StatementContext context) {
        Name name = Objects.requireNonNullElseGet(
                show.database(),
                () -> new Name(show.position(), List.of(context.session().database())));
        Database database = context.names().database(name);
        Set<String> visible = context.names().entries(database).stream()
                .map(Database.Entry::name)
                .collect(Collectors.toSet());
        List<Listed> jobs =
                context
                        .catalog()
                        .alterJobs(database, show.rollups() ? AlterJob.Kind.ROLLUP : AlterJob.Kind.COLUMN)
                        .stream()
                        .filter(listed -> visible.contains(listed.table()))
                        .toList();
        return listing(show.rollups(), context.now().getZone()).show(jobs, show.filter(), context);
    }

    static Result createView(Statement.ShowCreateMaterializedView show, StatementContext context) {
        Table table = context.names().table(show.table());
        RollupDefinition rollup =
                new RollupRules(table.name(), table.definition()).find(ChangeTranslation.word(show.name()));
        if (rollup.view() == null) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + rollup.name() + "' is a rollup, which has no query",
                    show.name().position(),
                    "Use SHOW CREATE TABLE.");
        }
        return new Listing<RollupDefinition>()
                .fixed(table.name(), "TableName")
                .text("ViewName", RollupDefinition::name)
                .column(
                        "CreateStmt",
                        DataType.STRING,
                        view -> "CREATE MATERIALIZED VIEW " + Names.quote(view.name()) + " AS "
                                + view.toSql(Names.quote(table.name())))
                .show(List.of(rollup));
    }

    private static Listing<Listed> listing(boolean rollups, ZoneId zone) {
        DataType moment = DataType.datetime(3);
        Listing<Listed> listing = new Listing<Listed>()
                .number("JobId", Listed::id)
                .text("TableName", Listed::table)
                .column(
                        "CreateTime",
                        moment,
                        listed -> LocalDateTime.ofInstant(listed.job().began(), zone))
                .column("FinishTime", moment, listed -> LocalDateTime.ofInstant(listed.ended(), zone));
        if (rollups) {
            listing.text("BaseIndexName", Listed::table)
                    .text("RollupIndexName", listed -> listed.job().index())
                    .number("RollupId", listed -> listed.job().indexId());
        } else {
            listing.text("IndexName", listed -> listed.job().index())
                    .number("IndexId", listed -> listed.job().indexId())
                    .number("OriginIndexId", listed -> listed.job().indexId())
                    .text("SchemaVersion", listed -> listed.job().schemaVersion() + ":0");
        }
        return listing.absent(DataType.BIGINT, "TransactionId")
                .text("State", listed -> listed.job().failure() == null ? "FINISHED" : "CANCELLED")
                .text("Msg", listed -> Objects.requireNonNullElse(listed.job().failure(), ""))
                .fixed(null, "Progress", "Timeout");
    }
}
