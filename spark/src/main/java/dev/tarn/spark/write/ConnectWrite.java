package dev.tarn.spark.write;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.ValueCodec;
import dev.tarn.formats.Export;
import dev.tarn.formats.RowSource;
import dev.tarn.query.bind.ViewBinder;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.prune.ScanConditions;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.schema.AutoPartitions;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.session.spark.SparkWrite;
import dev.tarn.spark.connect.SparkClient;
import dev.tarn.spark.connect.SparkClients;
import dev.tarn.spark.executor.ExportFiling;
import dev.tarn.spark.executor.ExportPlacer;
import dev.tarn.spark.executor.Filing;
import dev.tarn.spark.executor.Parcel;
import dev.tarn.spark.executor.PartitionFinder;
import dev.tarn.spark.executor.TabletFiling;
import dev.tarn.spark.executor.TabletPlacer;
import dev.tarn.spark.sql.SparkQuery;
import dev.tarn.spark.write.PlacedRows.Route;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.write.FileOrder;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.WriteOperation;
import org.jspecify.annotations.Nullable;

/** Has Spark write the rows of one statement's query. */
public final class ConnectWrite implements SparkWrite {
    /** Too high an estimate only gives each tablet a share of its own, and Spark joins small shares again. */
    private static final long UNKNOWN_ROWS = 1L << 50;

    private final SparkJob job;
    private final SparkClient client;
    private final SparkQuery query;

    public ConnectWrite(SparkJob job, SparkClient client) {
        this.job = job;
        this.client = client;
        this.query = SparkQuery.of(job);
    }

    @Override
    public RowSource rows() {
        long scanned = ScanConditions.of(job.plan()).keySet().stream()
                .flatMap(scan -> scan.partitions().stream())
                .mapToLong(Partition::rows)
                .sum();
        boolean unknown = Plans.anyStep(job.plan(), Plan.Source.class::isInstance);
        return new RowSource(query.sql(), job.fields(), unknown ? UNKNOWN_ROWS : scanned);
    }

    @Override
    public List<List<@Nullable Object>> missingPartitions(
            Source source, TableDefinition table, List<PartitionDefinition> known) {
        SparkQuery least = PlacedRows.distinct(extended(source), new PartitionFinder(source.fitter(), table, known));
        List<List<@Nullable Object>> missing = new ArrayList<>();
        try (Rows found = client.query(least, List.of(new Field("least", DataType.VARBINARY)), job)) {
            while (found.next()) {
                if (found.get(0) instanceof byte[] tuple) {
                    AutoPartitions.requireRoom(known.size() + missing.size());
                    missing.add(ValueCodec.decode(tuple));
                }
            }
        }
        return missing;
    }

    @Override
    public void load(Source source, FileOrder order) {
        Route route = order.merges() ? Route.SHUFFLE_IN_ORDER : Route.SHUFFLE;
        run(
                PlacedRows.routed(extended(source), new TabletPlacer(order, source.fitter()), route),
                new TabletFiling(order));
    }

    @Override
    public void copy(Written rows, FileOrder order) {
        List<Column> columns = ColumnSql.with(order.columns(), Address.PARTITION);
        Plan.Scan scan = ViewBinder.scan(new Table(0, "", "", 0, 0, order.table(), List.of()), columns);
        compute(scan, ZoneOffset.UTC, rows, order);
    }

    @Override
    public void compute(Plan plan, ZoneId zone, Written rows, FileOrder order) {
        SparkQuery computed = SparkQuery.of(plan, ViewBinder.timeless(zone), rows, "written" + job.id());
        run(PlacedRows.routed(computed, new TabletPlacer(order, null), Route.SHUFFLE), new TabletFiling(order));
    }

    @Override
    public void check(Plan plan, ZoneId zone) {
        SparkQuery.of(plan, ViewBinder.timeless(zone), new Written(List.of(), List.of()), "unwritten");
    }

    @Override
    public List<Delivered> write(Export export, boolean oneWriter, String folder, Supplier<byte[]> report) {
        Route route;
        if (export.divided() || oneWriter) {
            route = export.layout().ordered() ? Route.SHUFFLE_IN_ORDER : Route.SHUFFLE;
        } else {
            route = export.sortBy().isEmpty() ? Route.STAY : Route.SORT;
        }
        run(PlacedRows.routed(query, ExportPlacer.of(export), route), ExportFiling.of(export, folder));
        return ExportFiling.filesIn(report.get());
    }

    /** The query with the further fields, each in a step of its own since it may read those before. */
    private SparkQuery extended(Source source) {
        SparkQuery rows = query;
        int field = job.fields().size();
        for (Scalar value : source.computed()) {
            rows = rows.extended(value, field++, job.call());
        }
        return rows;
    }

    private void run(SparkQuery placed, Filing filing) {
        WriteOperation.Builder write = WriteOperation.newBuilder()
                .setSource(ExecutorCode.SINK)
                .setMode(WriteOperation.SaveMode.SAVE_MODE_APPEND)
                .putOptions(Filing.OPTION, Base64.getEncoder().encodeToString(Parcel.pack(filing)))
                .putOptions(
                        Filing.CLUSTER_OPTION, SparkClients.addressOf(job.url()).toString());
        client.run(
                placed,
                rows -> Command.newBuilder()
                        .setWriteOperation(write.setInput(rows))
                        .build(),
                job);
    }
}
