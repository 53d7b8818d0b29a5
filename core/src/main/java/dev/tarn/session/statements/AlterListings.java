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
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SHOW ALTER TABLE, SHOW BUILD INDEX and SHOW CREATE MATERIALIZED VIEW, in Doris's columns. */
final class AlterListings {
    private AlterListings() {}

    /** A change is over when its statement is, so every job here has ended. */
    static Result jobs(Statement.ShowAlterTable show, StatementContext context) {
        AlterJob.Kind kind = show.rollups() ? AlterJob.Kind.ROLLUP : AlterJob.Kind.COLUMN;
        return listing(show.rollups(), context.now().getZone())
                .show(visible(kind, show.database(), show.position(), context), show.filter(), context);
    }

    static Result indexJobs(Statement.ShowBuildIndex show, StatementContext context) {
        Listing<Listed> listing = new Listing<Listed>()
                .number("JobId", Listed::id)
                .text("TableName", Listed::table)
                .fixed(null, "PartitionName")
                .text("AlterInvertedIndexes", listed -> listed.job().index());
        return withState(withTimes(listing, context.now().getZone()))
                .show(visible(AlterJob.Kind.INDEX, show.database(), show.position(), context), show.filter(), context);
    }

    private static List<Listed> visible(
            AlterJob.Kind kind, @Nullable Name stated, Position position, StatementContext context) {
        Database database = context.names()
                .database(Objects.requireNonNullElseGet(
                        stated,
                        () -> new Name(position, List.of(context.session().database()))));
        Set<String> visible = context.names().entries(database).stream()
                .map(Database.Entry::name)
                .collect(Collectors.toSet());
        return context.catalog().alterJobs(database, kind).stream()
                .filter(listed -> visible.contains(listed.table()))
                .toList();
    }

    static Result createView(Statement.ShowCreateMaterializedView show, StatementContext context) {
        Table table = context.names().table(show.table());
        RollupDefinition rollup =
                new RollupRules(table.name(), table.definition()).find(TableTranslation.word(show.name()));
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
        Listing<Listed> listing =
                withTimes(new Listing<Listed>().number("JobId", Listed::id).text("TableName", Listed::table), zone);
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
        return withState(listing).fixed(null, "Timeout");
    }

    private static Listing<Listed> withTimes(Listing<Listed> listing, ZoneId zone) {
        DataType moment = DataType.datetime(3);
        return listing.column(
                        "CreateTime",
                        moment,
                        listed -> LocalDateTime.ofInstant(listed.job().began(), zone))
                .column("FinishTime", moment, listed -> LocalDateTime.ofInstant(listed.ended(), zone));
    }

    private static Listing<Listed> withState(Listing<Listed> listing) {
        return listing.absent(DataType.BIGINT, "TransactionId")
                .text("State", listed -> listed.job().failure() == null ? "FINISHED" : "CANCELLED")
                .text("Msg", listed -> Objects.requireNonNullElse(listed.job().failure(), ""))
                .fixed(null, "Progress");
    }
}
