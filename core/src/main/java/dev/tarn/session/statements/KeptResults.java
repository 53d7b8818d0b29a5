package dev.tarn.session.statements;

import dev.tarn.engine.Profile;
import dev.tarn.formats.Download;
import dev.tarn.formats.KeptRows;
import dev.tarn.formats.RowSource;
import dev.tarn.query.PreparedQuery;
import dev.tarn.query.explain.PlanText;
import dev.tarn.query.explain.ProfileText;
import dev.tarn.session.Result;
import dev.tarn.storage.Disk;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes results to files of their own, and reads them again without running anything twice. */
public final class KeptResults {
    private KeptResults() {}

    public static KeptRows select(Statement.Select select, Path file, StatementContext context) {
        Query limited = QueryStatements.limited(select.query(), context);
        KeptRows kept = SparkStatements.select(limited, context)
                .map(rows -> KeptRows.of(rows, file, context.engine()))
                .orElseGet(() -> measured(limited, file, context));
        context.session().activity().execution().count(kept.rows(), 0);
        return kept;
    }

    /** The run is measured too, for a user who may see its plan. */
    private static KeptRows measured(Query limited, Path file, StatementContext context) {
        long start = System.nanoTime();
        PreparedQuery query = context.planner().prepare(limited);
        RowSource rows = query.source().forClient(context.now().getZone(), context.engine());
        Duration planning = Duration.ofNanos(System.nanoTime() - start);
        Profile copy = Profile.of(KeptRows.writing(rows, file), context.engine());
        Duration running = Duration.ofNanos(System.nanoTime() - start).minus(planning);
        KeptRows kept = KeptRows.written(rows, file, context.engine());
        if (maySee(query, context)) {
            List<String> lines = new ArrayList<>(PlanText.lines(query, false));
            lines.addAll(ProfileText.lines(
                    planning, running, new Profile("KEEP_RESULT", copy.time(), kept.rows(), copy.inputs())));
            context.session().activity().execution().profile(lines);
        }
        return kept;
    }

    /** For the rows of a statement that is no query. */
    public static KeptRows keep(
            List<Field> fields, List<List<@Nullable Object>> rows, Path file, StatementContext context) {
        RowSource source = RowSource.of(fields, rows, context.engine().statementCallbacks());
        context.engine().execute(KeptRows.writing(source, file));
        return new KeptRows(file, fields, rows.size());
    }

    public static Result read(RowSource rows, StatementContext context) {
        return Result.of(context.engine().query(rows.sql(), rows.fields()));
    }

    public static Path download(KeptRows kept, Download format, Path folder, StatementContext context) {
        context.waitForTurn();
        try {
            return format.write(kept.all(), folder, context.engine());
        } catch (IOException failure) {
            throw Disk.failure("write the download", failure);
        }
    }

    private static boolean maySee(PreparedQuery query, StatementContext context) {
        try {
            context.planner().requireSightOf(query.plan());
            return true;
        } catch (TarnException denied) {
            return false;
        }
    }
}
