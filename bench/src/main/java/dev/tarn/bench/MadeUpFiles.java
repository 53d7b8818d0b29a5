package dev.tarn.bench;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.Content;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.FileStatistics;
import dev.tarn.catalog.NewFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Staging;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionBounds;
import dev.tarn.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Commits entries for files that do not exist, by the code that commits every load. They are modelled on the real files in
 * the table's last partition, and get a day and ids of their own, so that a query can prune them all.
 */
final class MadeUpFiles {
    /** The real rows' ids lie below this, and all others above. */
    static final long FIRST_ID = 1_000;

    private static final long ROWS_EACH = 491_520;
    private static final long BYTES_EACH = 25L << 20;

    private final Catalog catalog;
    private final Table table;
    private long nextId = FIRST_ID;

    /** The table's keys are a DATE, by which it is partitioned, and a BIGINT. */
    MadeUpFiles(Catalog catalog, String name) {
        this.catalog = catalog;
        try (Snapshot snapshot = catalog.snapshot()) {
            this.table = snapshot.database("default")
                    .flatMap(database -> database.table(name))
                    .orElseThrow();
        }
    }

    /** One commit for each partition but the last, with so many files of the table and one of each rollup. */
    void fill(int filesEach) throws IOException {
        for (Partition partition :
                table.partitions().subList(0, table.partitions().size() - 1)) {
            try (Staging staging = catalog.stage(table)) {
                Content.Stored folder = placeholder(staging, partition);
                TableEdit edit = new TableEdit(table);
                edit.add(run(table, partition, folder, filesEach));
                table.rollups().forEach(rollup -> edit.add(run(rollup, partition, folder, 1)));
                catalog.commit(change -> change.edit(edit));
            }
        }
    }

    /** A sealed file tells the folder's id and its backends. */
    private Content.Stored placeholder(Staging staging, Partition partition) throws IOException {
        Path empty = Files.createFile(staging.path().resolve("placeholder"));
        NewFile file = new NewFile(partition, empty, modelOf(table).statistics());
        return (Content.Stored)
                staging.seal(List.of(file), List.of()).files().get(0).content();
    }

    private NewRun run(Table index, Partition partition, Content.Stored folder, int count) {
        DataFile model = modelOf(index);
        List<DataFile> files = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            String path = "%s/chunk=%d/data_%d.parquet"
                    .formatted(folder.file().path().replace("/placeholder", ""), number, index.indexId());
            Content content = new Content.Stored(
                    new StoredFile(path, BYTES_EACH, Integer.toUnsignedLong(path.hashCode())),
                    folder.folderId(),
                    folder.writtenTo());
            FileStatistics statistics =
                    index.rollup() == null ? statistics(model.statistics(), partition, number) : model.statistics();
            files.add(DataFile.unlisted(
                    index, partition.id(), content, index.definition().model().storedColumns(), statistics));
        }
        return new NewRun(List.of(partition), files);
    }

    private FileStatistics statistics(FileStatistics model, Partition partition, int number) {
        Object day = ((PartitionBounds.Range) partition.definition().bounds())
                .lower()
                .values()
                .get(0);
        long first = nextId;
        nextId += ROWS_EACH;
        List<Column> keys = table.definition().keyColumns();
        Map<Integer, ColumnBounds> bounds = new HashMap<>(model.columns());
        bounds.put(keys.get(0).id(), new ColumnBounds(day, day, 0));
        bounds.put(keys.get(1).id(), new ColumnBounds(first, nextId - 1, 0));
        return new FileStatistics(
                Map.of(number % partition.definition().buckets(), ROWS_EACH),
                Arrays.asList(day, first),
                Arrays.asList(day, nextId - 1),
                bounds);
    }

    private static DataFile modelOf(Table index) {
        return index.partitions().get(index.partitions().size() - 1).files().get(0);
    }
}
