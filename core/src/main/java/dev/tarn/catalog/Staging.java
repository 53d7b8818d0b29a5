package dev.tarn.catalog;

import dev.tarn.schema.Column;
import dev.tarn.storage.Storage;
import dev.tarn.storage.StoredFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The folder of one write. Write Parquet files under {@link #path}, {@link #seal} them, commit them with
 * a {@link TableEdit}, then close this. If nothing was committed by then, or the process dies, clean-up deletes the
 * folder. Anything else left in a committed folder stays as long as its files do.
 */
public final class Staging implements AutoCloseable {
    private final Table table;
    private final Metastore metastore;
    private final Storage storage;
    private final Locks.Held claim;
    private final String folder;

    private Staging(Table table, Metastore metastore, Storage storage, Locks.Held claim) {
        this.table = table;
        this.metastore = metastore;
        this.storage = storage;
        this.claim = claim;
        this.folder = Layout.folder(table.id(), claim.claimedId());
    }

    /** Claim, row, directory, in that order: there is never a folder without a row, nor a live row without a claim. */
    static Staging register(Table table, Metastore metastore, Locks locks, Storage storage) {
        Locks.Held claim = locks.claimNew();
        try {
            metastore.update(sql -> sql.insert("TARN_FOLDERS", "FOLDER_ID, TBL_ID", claim.claimedId(), table.id()));
            Staging staging = new Staging(table, metastore, storage, claim);
            storage.createFolder(staging.folder);
            return staging;
        } catch (RuntimeException failure) {
            claim.close();
            throw failure;
        }
    }

    /** An empty local directory. Files may go into folders below it. */
    public Path path() {
        return storage.location(folder);
    }

    /** Syncs the files and takes their checksums. That reads them all, so it comes before the commit, not in it. */
    public NewRun seal(List<NewFile> files, List<Column> columns) {
        List<StoredFile> stored = storage.seal(
                files.stream().map(NewFile::path).map(this::storedPath).toList());
        List<DataFile> sealed = new ArrayList<>();
        for (NewFile file : files) {
            Content content = new Content.Stored(stored.get(sealed.size()), claim.claimedId());
            sealed.add(DataFile.unlisted(table, file.partition().id(), content, columns, file.statistics()));
        }
        return new NewRun(files.stream().map(NewFile::partition).toList(), sealed);
    }

    /** Makes files durable that hold no rows of the table. Their folder stays only while {@link ViewFiles} lists one. */
    public List<Content.Stored> sealForView(List<Path> files) {
        return storage.seal(files.stream().map(this::storedPath).toList()).stream()
                .map(file -> new Content.Stored(file, claim.claimedId()))
                .toList();
    }

    /** While a commit's outcome is in doubt the claim is kept, so that nothing is deleted. */
    @Override
    public void close() {
        if (metastore.settle()) {
            claim.close();
        }
    }

    private String storedPath(Path file) {
        Path local = file.normalize();
        if (!local.startsWith(path())) {
            throw new IllegalArgumentException(local + " is not in " + path());
        }
        StringBuilder stored = new StringBuilder(folder);
        path().relativize(local).forEach(name -> stored.append('/').append(name));
        return stored.toString();
    }
}
