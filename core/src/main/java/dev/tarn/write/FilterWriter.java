package dev.tarn.write;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.FileFilters;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.BloomPages;
import dev.tarn.schema.Column;
import dev.tarn.schema.FileFilter;
import dev.tarn.types.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Gives data files the Bloom filters that their table asks for. */
public final class FilterWriter {
    /** Filters go to the catalog in batches of about this size, so a load of any size holds no more. */
    private static final long BATCH_BYTES = 8L << 20;

    private final Catalog catalog;
    private final EngineConnection engine;
    private final Map<FileFilters.Key, List<byte[]>> batch = new HashMap<>();
    private long batchBytes;

    public FilterWriter(Catalog catalog, EngineConnection engine) {
        this.catalog = catalog;
        this.engine = engine;
    }

    /** For files that were just written to this index. */
    void addTo(Table index, List<DataFile> files) {
        for (FileFilter filter : FileFilter.of(index.definition())) {
            files.stream().filter(file -> file.holds(filter.column())).forEach(file -> build(file, filter));
        }
        flush();
    }

    /** Builds those of the wanted filters that the files of these partitions lack, in the table and its rollups. */
    public void complete(Table table, List<Partition> partitions, List<FileFilter> wanted) {
        for (FileFilter filter : FileFilter.of(table.definition())) {
            if (wanted.stream().anyMatch(filter::isLike)) {
                partitions.stream()
                        .flatMap(partition -> partition.allFiles().stream())
                        .filter(file -> !file.isInline() && canHave(table, file, filter))
                        .filter(file -> !catalog.fileFilters().has(FileFilters.Key.of(file, filter.name())))
                        .forEach(file -> build(file, filter));
            }
        }
        flush();
    }

    /**
     * Builds what a table needs before it gets a new definition. As in Doris, new bloom filter columns count for old
     * rows at once, and a new index after BUILD INDEX.
     */
    public void prepare(Table table, Table changed) {
        List<FileFilter> old = FileFilter.of(table.definition());
        List<FileFilter> atOnce = Stream.concat(FileFilter.ofBloomColumns(changed.definition()).stream(), old.stream())
                .toList();
        complete(
                changed,
                changed.partitions(),
                onlyIn(changed, table)
                        .filter(filter -> atOnce.stream().anyMatch(filter::isLike))
                        .toList());
    }

    /** Frees the room of the filters that the committed definition no longer asks for. */
    public void dropUnused(Table table, Table changed) {
        onlyIn(table, changed).forEach(filter -> catalog.fileFilters().drop(table, filter.name()));
    }

    private static Stream<FileFilter> onlyIn(Table one, Table other) {
        List<String> names =
                FileFilter.of(other.definition()).stream().map(FileFilter::name).toList();
        return FileFilter.of(one.definition()).stream().filter(filter -> !names.contains(filter.name()));
    }

    private static boolean canHave(Table table, DataFile file, FileFilter filter) {
        return file.indexId() == table.indexId()
                || file.columns().containsKey(filter.column().id());
    }

    /** It takes in the deleted rows too, which older versions of the table still have. */
    private void build(DataFile file, FileFilter filter) {
        Column column = filter.column();
        String rows = new FileReader(catalog.storage(), engine)
                .stored(List.of(file.withDeleted(DeletedRows.NONE)), List.of(column));
        BloomPages bloom = new BloomPages(filter);
        LongConsumer add = bloom::add;
        try (Rows values = engine.query("SELECT DISTINCT * FROM (" + rows + ")", List.of(column.field()))) {
            while (!bloom.isFull() && values.next()) {
                filter.hashes(values.get(0), add);
            }
        }
        add(FileFilters.Key.of(file, filter.name()), bloom.pages());
    }

    /** The filter is in the catalog after the next {@link #flush}. */
    void add(FileFilters.Key filter, List<byte[]> pages) {
        batch.put(filter, pages);
        batchBytes += (long) pages.size() * pages.get(0).length;
        if (batchBytes >= BATCH_BYTES) {
            flush();
        }
    }

    void flush() {
        if (!batch.isEmpty()) {
            catalog.fileFilters().add(batch);
            batch.clear();
            batchBytes = 0;
        }
    }
}
