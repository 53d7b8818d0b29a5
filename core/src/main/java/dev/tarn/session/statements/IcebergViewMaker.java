package dev.tarn.session.statements;

import com.google.common.collect.Maps;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.FileStatistics;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Staging;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.ViewFiles;
import dev.tarn.catalog.ViewFiles.Entry;
import dev.tarn.lake.iceberg.IcebergView;
import dev.tarn.lake.iceberg.ViewFile;
import dev.tarn.lake.iceberg.ViewMetadata;
import dev.tarn.query.plan.Plan;
import dev.tarn.schema.Column;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.storage.Disk;
import dev.tarn.storage.Site;
import dev.tarn.storage.Storage;
import dev.tarn.storage.StoredFile;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.ViewCopier;
import dev.tarn.write.ViewRows;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/** Finds the Iceberg view of a table as a statement sees it, or else writes it. */
public final class IcebergViewMaker {
    private static final FileStatistics NO_ROWS = new FileStatistics(Map.of(), List.of(), List.of(), Map.of());

    private final Table table;
    private final StatementContext context;
    private final Storage storage;
    private final Site home;
    private final ViewFiles files;
    private final ViewRows rows;
    private final List<String> copyDigests;
    private final String digest;

    private IcebergViewMaker(Table table, List<Partition> partitions, String reader, StatementContext context) {
        this.table = table;
        this.context = context;
        this.storage = context.catalog().storage();
        this.home = home(table, context);
        this.files = context.catalog().viewFiles();
        this.rows = ViewRows.of(table, partitions, context.variable(SystemVariable.ICEBERG_VIEW_FORMAT_VERSION) < 3);
        this.copyDigests = rows.copies().stream().map(this::digestOf).toList();
        Stream<String> places = rows.inPlace().stream().map(file -> storage.address(file.stored()));
        this.digest = rows.digest(Stream.concat(Stream.of(reader + home.store().address("")), places)
                .toList());
    }

    /** The caller has checked that the user may read every column. */
    public static IcebergView viewOf(Name name, StatementContext context) {
        IcebergViewMaker maker = of(name, context);
        return IcebergView.of(
                maker.address(maker.metadataFile()), maker.table.definition().columns());
    }

    /**
     * The metadata file of what a scan reads, which may be some partitions, a rollup or an older version. Outside readers
     * never get it, since renewing an older version's file would let go of the data files that they still read.
     */
    static String locationOf(Plan.Scan scan, StatementContext context) {
        IcebergViewMaker maker = new IcebergViewMaker(scan.table(), scan.partitions(), "statement:", context);
        return maker.address(maker.metadataFile());
    }

    /** What that view's metadata file holds. */
    static TableMetadata metadataOf(Name name, StatementContext context) {
        IcebergViewMaker maker = of(name, context);
        StoredFile file = maker.metadataFile();
        try {
            byte[] text =
                    maker.home.store().read(file.path()).orElseThrow(() -> new StaleSnapshotException(name.toString()));
            return TableMetadataParser.fromJson(maker.address(file), new String(text, StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw Disk.failure("read " + maker.address(file), failure);
        }
    }

    private static IcebergViewMaker of(Name name, StatementContext context) {
        if (context.session().transaction() != null) {
            throw TarnException.unsupported("An Iceberg view inside a transaction", null, "Run COMMIT first.");
        }
        Table table = context.names().table(name);
        return new IcebergViewMaker(table, table.regularPartitions(), "", context);
    }

    private StoredFile metadataFile() {
        return existing().orElseGet(this::makeOnce).content().file();
    }

    private Optional<Entry> existing() {
        return files.use(table, digest, copyDigests, context.snapshot())
                .filter(metadata -> isIntact(metadata) && intactCopies().size() == copyDigests.size());
    }

    private Map<String, Entry> intactCopies() {
        return Map.copyOf(Maps.filterValues(files.existing(table, copyDigests), this::isIntact));
    }

    /** A restored catalog lists files that no backup holds. One in S3 is not fetched to check it. */
    private boolean isIntact(Entry entry) {
        return home.isRemote()
                || storage.inspect(home, entry.content().file(), false).isEmpty();
    }

    private Entry makeOnce() {
        // In this order, since whoever holds the lock must not wait for the turn of one who waits for the lock.
        context.waitForTurn();
        Lock lock = files.makerOf(table);
        lock.lock();
        try {
            return existing().orElseGet(this::make);
        } finally {
            lock.unlock();
        }
    }

    private Entry make() {
        ViewCopier copier = new ViewCopier(table.definition(), storage, context.engine());
        Map<String, Entry> reused = intactCopies();
        try (Staging folder = context.catalog().stage(table, home)) {
            Map<String, Entry> copies = new HashMap<>(reused);
            List<Entry> written = new ArrayList<>();
            for (ViewRows.Copy copy : rows.copies()) {
                if (!reused.containsKey(digestOf(copy))) {
                    Path path = folder.path().resolve(written.size() + ".parquet");
                    FileStatistics statistics = copier.write(copy, path);
                    Entry entry = new Entry(
                            digestOf(copy),
                            folder.sealForView(List.of(path), home).get(0),
                            statistics);
                    written.add(entry);
                    copies.put(digestOf(copy), entry);
                }
            }
            List<Path> paths = new ViewMetadata(folder.path(), home.store().address(folder.storedPath()))
                    .write(table.definition(), identity(), listed(copies, copier.hiddenRows(rows.positioned())));
            Entry metadata = new Entry(digest, folder.sealForView(paths, home).get(0), NO_ROWS);
            written.add(metadata);
            files.add(table, written, reused.values(), context.snapshot());
            return metadata;
        }
    }

    private List<ViewFile> listed(Map<String, Entry> copies, Map<Long, DeletedRows> hidden) {
        List<ViewFile> listed = new ArrayList<>();
        for (DataFile file : rows.inPlace()) {
            listed.add(new ViewFile(
                    storage.address(file.stored()),
                    file.bytes(),
                    file.columns().keySet(),
                    file.statistics(),
                    hidden.getOrDefault(file.id(), DeletedRows.NONE)));
        }
        Set<Integer> all = table.definition().columns().stream().map(Column::id).collect(Collectors.toSet());
        for (ViewRows.Copy copy : rows.copies()) {
            Entry entry = Objects.requireNonNull(copies.get(digestOf(copy)));
            listed.add(new ViewFile(
                    address(entry.content().file()),
                    entry.content().bytes(),
                    all,
                    entry.statistics(),
                    hidden.getOrDefault(copy.sources().get(0).id(), DeletedRows.NONE)));
        }
        return listed;
    }

    private UUID identity() {
        return UUID.nameUUIDFromBytes((storage.warehouseId() + "/" + table.id()).getBytes(StandardCharsets.UTF_8));
    }

    private String address(StoredFile file) {
        return home.store().address(file.path());
    }

    private String digestOf(ViewRows.Copy copy) {
        return home.id() + ":" + copy.digest();
    }

    /**
     * The backend for the view's own files: the table's if that is in S3, where the reader may be on another machine, and
     * else a disk. They have no replicas: when it fails, they are made again on another.
     */
    private static Site home(Table table, StatementContext context) {
        Storage storage = context.catalog().storage();
        String sample = table.regularPartitions().stream()
                .flatMap(partition -> partition.files().stream())
                .filter(file -> !file.isInline())
                .findFirst()
                .map(file -> storage.address(file.stored()))
                .orElse("");
        return context.snapshot().backends().stream()
                .filter(backend -> !backend.leaving())
                .flatMap(backend -> storage.site(backend.id()).stream())
                .sorted(Comparator.comparing(site ->
                        !site.isRemote() ? 1 : sample.startsWith(site.store().address("")) ? 0 : 2))
                .filter(Site::isAlive)
                .findFirst()
                .orElseThrow(() -> new TarnException(ErrorCode.STORAGE, "No backend is alive", "See SHOW BACKENDS."));
    }
}
