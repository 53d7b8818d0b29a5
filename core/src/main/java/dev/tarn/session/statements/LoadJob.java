package dev.tarn.session.statements;

import dev.tarn.catalog.Labels;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.engine.SpillFolders;
import dev.tarn.formats.BodyField;
import dev.tarn.formats.BodyFormat;
import dev.tarn.formats.RejectedRows;
import dev.tarn.formats.Spool;
import dev.tarn.query.bind.Namespace;
import dev.tarn.session.process.Execution;
import dev.tarn.session.statements.LoadReport.Step;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.LoadColumns;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import dev.tarn.write.Load;
import dev.tarn.write.NewPartitions;
import dev.tarn.write.Sieve;
import dev.tarn.write.StagedWrite;
import dev.tarn.write.TableWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One Stream Load or LOAD DATA: claim the label, receive the body, write the rows, commit. */
final class LoadJob {
    private static final Duration USUAL_TIMEOUT = Duration.ofDays(3);
    private static final Duration USUAL_WAIT_FOR_DECISION = Duration.ofHours(1);
    private static final int MOST_ATTEMPTS = 20;

    private final Name target;
    private final LoadOptions options;
    private final LoadColumns columns;
    private final List<Identifier> partitions;
    private final LoadReport report;
    private final Optional<Duration> timeout;
    private final double maxFilterRatio;

    LoadJob(Name target, LoadOptions options, LoadColumns columns, List<Identifier> partitions, LoadReport report) {
        this.target = target;
        this.options = options;
        this.columns =
                options.parsed(LoadOption.COLUMNS, SqlParser::parseLoadColumns).orElse(columns);
        this.partitions = Stream.of(
                        partitions,
                        options.names(LoadOption.PARTITIONS),
                        options.names(LoadOption.TEMPORARY_PARTITIONS))
                .flatMap(List::stream)
                .toList();
        this.report = report;
        this.timeout = options.number(LoadOption.TIMEOUT, 1).map(Duration::ofSeconds);
        this.maxFilterRatio = options.maxFilterRatio();
        report.twoPhase = options.flag(LoadOption.TWO_PHASE_COMMIT, false);
        report.label =
                options.text(LoadOption.LABEL).orElseGet(() -> UUID.randomUUID().toString());
        boolean grouped = !options.choice(LoadOption.GROUP_COMMIT, "off_mode", "sync_mode", "async_mode")
                .equals("off_mode");
        if (grouped && (report.twoPhase || options.has(LoadOption.LABEL))) {
            throw options.invalid(LoadOption.GROUP_COMMIT, "It takes neither a label nor two_phase_commit.");
        }
    }

    void run(LoadBody body, StatementContext context) {
        Execution execution = context.session().activity().execution();
        try {
            load(body, context);
        } finally {
            execution.label(report.label);
            execution.count(report.loadedRows, report.filteredRows);
        }
    }

    private void load(LoadBody body, StatementContext context) {
        context.session().activity().limit(timeout.orElse(USUAL_TIMEOUT), LoadOption.TIMEOUT.toString());
        BodyFormat format = options.format();
        ZoneId zone = options.zone(LoadOption.TIMEZONE)
                .or(() -> options.zone(LoadOption.TIME_ZONE))
                .orElse(context.now().getZone());
        Table table = context.names().table(target);
        try (Labels.Claim claim =
                context.catalog().labels().claim(context.names().databaseOf(target), table, report.label)) {
            report.rival = claim.rival().orElse(null);
            claim.requireOpen();
            report.transactionId = claim.id();
            report.finished(Step.BEGIN);
            try (Spool spool = new Spool(spoolFolder(context, claim), format, context.engine())) {
                spool.fill(body.open(() -> {
                    context.engine().checkNotCancelled();
                    claim.requireOpen();
                }));
                report.finished(Step.RECEIVE);
                context.waitForTurn();
                loadIntoNewest(spool, claim, zone, context);
            } catch (IOException failure) {
                throw aborted(claim, Disk.failure("keep the data of the load", failure));
            } catch (TarnException failure) {
                throw aborted(claim, failure);
            }
        }
    }

    /** Named for this process, so that the next start clears what a killed one has left. */
    private static Path spoolFolder(StatementContext context, Labels.Claim claim) {
        Path folder = SpillFolders.nameIn(context.catalog().localDirectory().resolve(OwnFiles.SPILL));
        return folder.resolveSibling(folder.getFileName() + "-" + claim.id());
    }

    private static TarnException aborted(Labels.Claim claim, TarnException failure) {
        try {
            claim.abort();
        } catch (TarnException also) {
            failure.addSuppressed(also);
        }
        return failure;
    }

    /** The session would retry by running the statement again, but the body comes only once. */
    private void loadIntoNewest(Spool spool, Labels.Claim claim, ZoneId zone, StatementContext first)
            throws IOException {
        for (int attempt = 1; ; attempt++) {
            try (Snapshot snapshot = first.catalog().snapshot()) {
                StatementContext context = first.renewed(snapshot, zone);
                try {
                    context.access().table(Privilege.LOAD, target);
                    load(spool, claim, context);
                    return;
                } finally {
                    context.release();
                }
            } catch (StaleSnapshotException stale) {
                if (attempt == MOST_ATTEMPTS) {
                    throw stale.toConflict();
                }
            }
        }
    }

    private void load(Spool spool, Labels.Claim claim, StatementContext context) throws IOException {
        Table table = context.names().table(target);
        requireKind(LoadOption.PARTITIONS, false, table);
        requireKind(LoadOption.TEMPORARY_PARTITIONS, true, table);
        RejectedRows rejected = new RejectedRows();
        try (StagedWrite write = stage(table, spool, rejected, context)) {
            report.finished(Step.WRITE);
            report.filteredRows = rejected.count();
            report.unselectedRows = report.totalRows - report.filteredRows - write.rows();
            judge(rejected, write.rows(), context);
            if (report.twoPhase) {
                write.prepare(
                        claim.id(), change -> claim.prepare(change, table, timeout.orElse(USUAL_WAIT_FOR_DECISION)));
            } else {
                write.commit(change -> claim.commit(change, table));
            }
            report.loadedRows = write.rows();
            report.finished(Step.COMMIT);
        }
    }

    /** Rows that were meant to wait in a temporary partition must not go live, nor the other way round. */
    private void requireKind(LoadOption option, boolean temporary, Table table) {
        for (Identifier name : options.names(option)) {
            if (table.partition(name.text())
                    .filter(partition -> partition.definition().isTemporary() != temporary)
                    .isPresent()) {
                LoadOption other = temporary ? LoadOption.PARTITIONS : LoadOption.TEMPORARY_PARTITIONS;
                throw options.invalid(option, "The partition '" + name + "' belongs in " + other + ".");
            }
        }
    }

    /** A body without a fault takes one pass of the engine. At its first fault, the exact reading starts over. */
    private StagedWrite stage(Table table, Spool spool, RejectedRows rejected, StatementContext context)
            throws IOException {
        ZoneId zone = context.now().getZone();
        Optional<List<String>> inFile = spool.columnNames(zone);
        List<BodyField> fields = LoadMapping.fields(table, options, columns, inFile, context.now());
        if (columns.fields().isEmpty()) {
            requireSameOrder(spool.header(fields.size()), fields);
        }
        Optional<Spool.Reading> quick =
                context.variable(SystemVariable.ENABLE_SHORTCUTS) ? spool.quick(fields, zone) : Optional.empty();
        if (quick.isPresent()) {
            Load load = toLoad(table, quick.get(), rejected, context);
            try {
                StagedWrite write = writer(context).stage(table, load);
                report.totalRows = quick.get().count();
                if (write.rows() == report.totalRows || options.has(LoadOption.WHERE)) {
                    return write;
                }
                write.close();
            } catch (TarnException failure) {
                context.engine().checkNotCancelled();
                if (failure.code().kind() == ErrorCode.Kind.RESOURCES) {
                    throw failure;
                }
            }
        }
        Spool.Reading exact = spool.exact(fields, zone, rejected);
        report.totalRows = exact.count() + rejected.count();
        return writer(context).stage(table, toLoad(table, exact, rejected, context));
    }

    private TableWriter writer(StatementContext context) {
        return context.writer().with(partitions.isEmpty() ? NewPartitions.MADE : NewPartitions.NOT_MADE);
    }

    private Load toLoad(Table table, Spool.Reading reading, RejectedRows rejected, StatementContext context) {
        boolean strict = options.flag(LoadOption.STRICT_MODE, context.variable(SystemVariable.STREAM_LOAD_STRICT_MODE));
        return new LoadMapping(table, options, columns, strict, reading.source(), context)
                .toLoad(
                        Namespace.partitions(table, partitions),
                        new Sieve(reading.source().fields().size() - 1, reading.unit(), rejected));
    }

    /** Fields go by position, so a header that has the table's names in another order would swap columns unseen. */
    private static void requireSameOrder(List<String> header, List<BodyField> fields) {
        List<String> given =
                header.stream().map(name -> Names.fold(name.strip())).toList();
        List<String> wanted =
                fields.stream().map(field -> Names.fold(field.name())).toList();
        if (given.containsAll(wanted) && !given.equals(wanted)) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE,
                    "The header has the table's columns in another order, and fields are matched by position",
                    "Set columns to: " + String.join(",", header));
        }
    }

    private void judge(RejectedRows rejected, long written, StatementContext context) {
        if (rejected.count() == 0) {
            return;
        }
        List<RejectedRows.Row> rows = rejected.first();
        report.firstError = rows.get(0).reason();
        report.errorLog = LoadStatements.errorLogs(context)
                .write(
                        context.access().user().id(),
                        rows.stream().map(LoadJob::logLine).collect(Collectors.joining()));
        long selected = written + rejected.count();
        if ((double) rejected.count() / selected > maxFilterRatio) {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "too many filtered rows, %d of %d. %s".formatted(rejected.count(), selected, report.firstError),
                    "Correct them, or set max_filter_ratio to leave them out.");
        }
    }

    private static String logLine(RejectedRows.Row row) {
        String line = "Reason: " + row.reason() + ". src line [" + row.source() + "];";
        return line.replace("\n", "\\n").replace("\r", "\\r") + "\n";
    }
}
