package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.hive.ColumnStatistics;
import dev.tarn.catalog.hive.HiveStatistics;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** ANALYZE, SHOW COLUMN STATS, SET STATS and DROP STATS. The figures are for people and other engines; Tarn plans without them. */
final class StatisticsStatements {
    private static final String ENGINE = HiveStatistics.DEFAULT_ENGINE;

    private record Line(ColumnFigures column, String partition, ColumnStatistics figures) {
        @Nullable
        Long rows() {
            return figures.extras() == null ? null : figures.extras().rows();
        }

        @Nullable
        Long bytes() {
            Long rows = rows();
            return rows == null ? null : Math.round((rows - figures.nulls()) * column.averageSize(figures));
        }
    }

    private StatisticsStatements() {}

    static void mayAnalyze(Statement.Analyze analyze, Access access) {
        access.table(Privilege.SELECT, analyze.scope().table());
        access.requireWritable();
    }

    static void mayAnalyze(Statement.AnalyzeDatabase analyze, Access access) {
        access.database(Privilege.SELECT, analyze.database());
        access.requireWritable();
    }

    static Result analyze(Statement.Analyze analyze, StatementContext context) {
        analyze(analyze.scope(), context);
        return Result.ok();
    }

    /** A table that Tarn cannot read does not keep it from the others. */
    static Result analyzeDatabase(Statement.AnalyzeDatabase analyze, StatementContext context) {
        Database database = context.names().database(analyze.database());
        List<List<String>> outcomes = new ArrayList<>();
        for (Database.Entry entry : database.entries()) {
            try {
                if (!entry.isView()) {
                    analyze(
                            new Statement.StatisticsScope(
                                    new Name(analyze.position(), List.of(database.name(), entry.name())),
                                    List.of(),
                                    List.of()),
                            context);
                    outcomes.add(List.of(entry.name(), "FINISHED"));
                }
            } catch (TarnException failure) {
                if (failure.code() != ErrorCode.UNSUPPORTED) {
                    throw failure;
                }
                outcomes.add(List.of(entry.name(), "SKIPPED: " + failure.reason()));
            }
        }
        return new Listing<List<String>>()
                .text("Table", outcome -> outcome.get(0))
                .text("State", outcome -> outcome.get(1))
                .show(outcomes);
    }

    private static void analyze(Statement.StatisticsScope scope, StatementContext context) {
        AnalyzedTable table = new AnalyzedTable(scope.table(), context);
        List<ColumnFigures> columns = table.columns(scope.columns());
        List<ColumnStatistics> whole = scope.partitions().isEmpty() ? table.measureWhole(columns) : List.of();
        context.catalog()
                .hive()
                .statistics()
                .put(table.id(), ENGINE, whole, table.measurePartitions(columns, table.partitions(scope.partitions())));
    }

    static Result set(Statement.SetColumnStats set, StatementContext context) {
        AnalyzedTable table = new AnalyzedTable(set.scope().table(), context);
        ColumnStatistics stated = table.columns(set.scope().columns())
                .get(0)
                .stated(set.figures(), context.now().getZone());
        context.catalog().hive().statistics().put(table.id(), ENGINE, List.of(stated), Map.of());
        return Result.ok();
    }

    static Result drop(Statement.DropStats drop, StatementContext context) {
        Statement.StatisticsScope scope = drop.scope();
        AnalyzedTable table = new AnalyzedTable(scope.table(), context);
        List<String> columns = scope.columns().isEmpty()
                ? List.of()
                : table.columns(scope.columns()).stream()
                        .map(column -> column.column().name())
                        .toList();
        List<String> partitions = table.partitions(scope.partitions());
        HiveStatistics statistics = context.catalog().hive().statistics();
        if (!partitions.isEmpty()) {
            statistics.delete(table.id(), ENGINE, partitions, columns);
        }
        if (scope.partitions().isEmpty()) {
            statistics.delete(table.id(), ENGINE, List.of(), columns);
        }
        return Result.ok();
    }

    static Result show(Statement.ShowColumnStats show, StatementContext context) {
        Statement.StatisticsScope scope = show.scope();
        AnalyzedTable table = new AnalyzedTable(scope.table(), context);
        HiveStatistics statistics = context.catalog().hive().statistics();
        boolean byPartition = show.allPartitions() || !scope.partitions().isEmpty();
        Map<String, List<ColumnStatistics>> stored = byPartition
                ? statistics.ofPartitions(table.id(), ENGINE, table.partitions(scope.partitions()))
                : Map.of("", statistics.ofTable(table.id(), ENGINE));
        List<Line> lines = new ArrayList<>();
        for (ColumnFigures column : table.columns(scope.columns())) {
            stored.forEach((partition, all) -> all.stream()
                    .filter(figures ->
                            Names.same(figures.column(), column.column().name()))
                    .forEach(figures -> lines.add(new Line(column, partition, figures))));
        }
        return listing(table.name(), byPartition, context.now().getZone()).show(lines);
    }

    /** Doris's columns, which differ for partitions. */
    private static Listing<Line> listing(String table, boolean byPartition, ZoneId zone) {
        Listing<Line> listing = new Listing<Line>()
                .text("column_name", line -> line.column().column().name());
        if (byPartition) {
            listing.text("partition_name", Line::partition);
        }
        listing.fixed(table, "index_name")
                .column("count", DataType.BIGINT, Line::rows)
                .column("ndv", DataType.BIGINT, line -> line.figures().distinct())
                .number("num_null", line -> line.figures().nulls());
        if (!byPartition) {
            listing.column("data_size", DataType.BIGINT, Line::bytes)
                    .column(
                            "avg_size_byte",
                            DataType.DOUBLE,
                            line -> line.column().averageSize(line.figures()));
        }
        listing.text("min", line -> line.column().shownBound(line.figures(), false))
                .text("max", line -> line.column().shownBound(line.figures(), true));
        Function<Line, @Nullable Instant> time =
                line -> Instant.ofEpochSecond(line.figures().analyzedTime());
        return byPartition
                ? listing.column("data_size", DataType.BIGINT, Line::bytes)
                        .time("updated_time", time, zone)
                        .absent(DataType.BIGINT, "update_rows")
                        .fixed("MANUAL", "trigger")
                : listing.fixed("FULL", "method")
                        .fixed("FUNDAMENTALS", "type")
                        .fixed("MANUAL", "trigger")
                        .absent(DataType.BIGINT, "query_times")
                        .time("updated_time", time, zone)
                        .absent(DataType.BIGINT, "update_rows")
                        .column("last_analyze_row_count", DataType.BIGINT, Line::rows)
                        .absent(DataType.BIGINT, "last_analyze_version")
                        .fixed(null, "hot_values");
    }
}
