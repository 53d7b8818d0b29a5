package dev.tarn.query.bind;

import com.google.common.collect.Lists;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableSnapshot;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.DataType;
import dev.tarn.types.DateText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A table's earlier states. They have the table's present columns. */
public final class TimeTravel {
    static final String HISTORY = "table_history";
    private static final DataType MOMENT = DataType.datetime(3);

    private TimeTravel() {}

    /** The table with the rows that it had at this version. They stay until the snapshot is closed. */
    public static Table tableAt(Table table, Relation.Version version, Snapshot snapshot, ZoneId zone) {
        List<TableSnapshot> history = snapshot.history(table);
        Predicate<TableSnapshot> wanted = switch (version.kind()) {
            case SNAPSHOT ->
                state -> Long.toString(state.id()).equals(version.text().strip());
            case TIMESTAMP -> madeBy(version, zone);
            case BRANCH, TAG, REF ->
                throw TarnException.unsupported(
                        "AT " + version.kind() + " on one of Tarn's own tables",
                        version.position(),
                        "Use AT SNAPSHOT.");
        };
        return Lists.reverse(history).stream()
                .filter(wanted)
                .findFirst()
                .flatMap(state -> snapshot.tableAt(table, state.lastVersion()))
                .orElseThrow(() -> new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The table " + table + " has no snapshot at '" + version.text() + "'",
                        version.position(),
                        "SELECT * FROM TABLE(table_history('" + table
                                + "')) lists those that history_retention_seconds has kept."));
    }

    /** Dremio's columns. */
    static RowSource history(Table table, Snapshot snapshot, ZoneId zone) {
        List<TableSnapshot> history = snapshot.history(table);
        String times =
                column(history, state -> ValueText.of(LocalDateTime.ofInstant(state.made(), zone), MOMENT), MOMENT);
        String ids = column(history, state -> Long.toString(state.id()), DataType.BIGINT);
        return new RowSource(
                "SELECT r0, r1, lag(r1) OVER (ORDER BY r1) AS r2, true AS r3 FROM (SELECT " + times + " AS r0, " + ids
                        + " AS r1) WHERE r1 IS NOT NULL ORDER BY r1",
                List.of(
                        new Field("made_current_at", MOMENT, false),
                        new Field("snapshot_id", DataType.BIGINT, false),
                        new Field("parent_id", DataType.BIGINT),
                        new Field("is_current_ancestor", DataType.BOOLEAN, false)),
                history.size());
    }

    /** The table that {@code table_history('name')} names. */
    static Name subject(Relation.TableCall call) {
        if (call.arguments().size() == 1
                && call.arguments().get(0).value() instanceof Expression.Literal literal
                && literal.value() instanceof String text) {
            try {
                return new Name(literal.position(), SqlParser.parseName(text).parts());
            } catch (TarnException notAName) {
                throw new TarnException(
                                ErrorCode.INVALID_ARGUMENT,
                                "'" + text + "' is not a table's name",
                                literal.position(),
                                "Put odd names in backticks.")
                        .because(notAName);
            }
        }
        throw new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                call.name() + " takes one table's name",
                "Write " + call.name() + "('database.table').");
    }

    private static Predicate<TableSnapshot> madeBy(Relation.Version version, ZoneId zone) {
        LocalDateTime moment = DateText.parse(version.text(), zone);
        if (moment == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + version.text() + "' is not a time",
                    version.position(),
                    "Write it as '2025-03-01 09:00:00.000'.");
        }
        return state -> !state.made().isAfter(moment.atZone(zone).toInstant());
    }

    private static String column(List<TableSnapshot> history, Function<TableSnapshot, String> text, DataType type) {
        String values = EngineSql.text(history.stream().map(text).collect(Collectors.joining(",")));
        return EngineSql.typed("nullif(unnest(string_split(" + values + ", ',')), '')", type);
    }
}
