package dev.tarn.catalog;

import com.google.common.collect.Maps;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableProperty;
import dev.tarn.storage.SharedFolder;
import dev.tarn.storage.Site;
import dev.tarn.storage.StoredFile;
import dev.tarn.storage.WorkFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The folder of one write. Write Parquet files under {@link #path}, {@link #seal} them, commit them with
 * a {@link TableEdit}, then close this. If nothing was committed by then, or the process dies, clean-up deletes the
 * folder from every backend.
 */
public final class Staging implements AutoCloseable {
    private final Table table;
    private final Metastore metastore;
    private final Replicas replicas;
    private final Locks.Held claim;
    private final WorkFolder folder;
    private final Map<Long, List<Set<Long>>> layouts = new ConcurrentHashMap<>();

    private Staging(Table table, Metastore metastore, Replicas replicas, Locks.Held claim, WorkFolder folder) {
        this.table = table;
        this.metastore = metastore;
        this.replicas = replicas;
        this.claim = claim;
        this.folder = folder;
    }

    /** Claim, row, directory, in that order: there is never a folder without a row, nor a live row without a claim. */
    static Staging register(
            Table table, Metastore metastore, Locks locks, Replicas replicas, Function<String, WorkFolder> create) {
        Locks.Held claim = locks.claimNew();
        try {
            metastore.update(sql -> sql.insert("TARN_FOLDERS", "FOLDER_ID, TBL_ID", claim.claimedId(), table.id()));
            return new Staging(
                    table, metastore, replicas, claim, create.apply(Layout.folder(table.id(), claim.claimedId())));
        } catch (RuntimeException failure) {
            claim.close();
            throw failure;
        }
    }

    /** An empty local directory. Files may go into folders below it. */
    public Path path() {
        return folder.path();
    }

    /** The folder's path within a backend. */
    public String storedPath() {
        return Layout.folder(table.id(), claim.claimedId());
    }

    /** The backends of each bucket, which stay the same for this write. Empty if there is only one place for files. */
    public List<Set<Long>> layout(Partition partition) {
        return folder.isInPlace()
                ? List.of()
                : layouts.computeIfAbsent(partition.id(), id -> replicas.layout(table, partition));
    }

    /**
     * Takes the files' checksums, and makes each durable on a majority of its replicas. That reads them all, so it comes
     * before the commit, not in it.
     */
    public NewRun seal(List<NewFile> files, List<Column> columns) {
        return run(files, folder.seal(files.stream().map(this::written).toList()), columns);
    }

    /** As {@link #layout}, but never empty. */
    public List<Set<Long>> backends(Partition partition) {
        return folder.home()
                .map(home -> Collections.nCopies(partition.definition().buckets(), Set.of(home)))
                .orElseGet(() -> layout(partition));
    }

    /** Lets other machines write the files of these partitions, straight to their replicas. */
    public SharedFolder share(List<Partition> partitions) {
        Set<Long> wanted = new HashSet<>();
        partitions.forEach(partition -> backends(partition).forEach(wanted::addAll));
        return folder.share(wanted);
    }

    /** Seals what they have written, without reading it: they took the checksums. */
    public NewRun seal(SharedFolder shared, Delivery delivery, List<Partition> partitions, List<Column> columns) {
        Map<Long, Partition> byId = Maps.uniqueIndex(partitions, Partition::id);
        List<NewFile> files = new ArrayList<>();
        Map<WorkFolder.Written, StoredFile> contents = new LinkedHashMap<>();
        for (Delivery.File delivered : delivery.files()) {
            NewFile file = new NewFile(
                    Objects.requireNonNull(byId.get(delivered.partitionId())),
                    path().resolve(delivered.content().path()),
                    delivered.statistics());
            files.add(file);
            contents.put(written(file), delivered.content());
        }
        return run(files, shared.seal(contents), columns);
    }

    public FileFilters.Key filterKey(Delivery.File file, String filter) {
        return new FileFilters.Key(
                claim.claimedId(), storedPath() + "/" + file.content().path(), filter);
    }

    private NewRun run(List<NewFile> files, List<WorkFolder.Sealed> stored, List<Column> columns) {
        List<DataFile> sealed = new ArrayList<>();
        for (NewFile file : files) {
            sealed.add(DataFile.unlisted(
                    table, file.partition().id(), content(stored.get(sealed.size())), columns, file.statistics()));
        }
        return new NewRun(files.stream().map(NewFile::partition).toList(), sealed);
    }

    /** Makes files durable that hold no rows of the table. Their folder stays only while {@link ViewFiles} lists one. */
    public List<Content.Stored> sealForView(List<Path> files, Site home) {
        return folder
                .seal(files.stream()
                        .map(file -> new WorkFolder.Written(file, Set.of(home.id()), 1))
                        .toList())
                .stream()
                .map(this::content)
                .toList();
    }

    /** While a commit's outcome is in doubt the claim is kept, so that nothing is deleted. */
    @Override
    public void close() {
        folder.close();
        if (metastore.settle()) {
            claim.close();
        } else {
            metastore.onceSettled(claim::close);
        }
    }

    private WorkFolder.Written written(NewFile file) {
        List<Set<Long>> layout = backends(file.partition());
        Set<Long> backends = new HashSet<>();
        file.statistics().rowsByBucket().keySet().forEach(bucket -> backends.addAll(layout.get(bucket)));
        long stated = TableProperty.MIN_LOAD_REPLICAS.valueIn(table.definition().properties());
        int required = stated > 0 ? (int) Math.min(stated, backends.size()) : Tablet.majorityOf(backends.size());
        return new WorkFolder.Written(file.path(), backends, required);
    }

    private Content.Stored content(WorkFolder.Sealed sealed) {
        return new Content.Stored(sealed.file(), claim.claimedId(), sealed.backends());
    }
}
