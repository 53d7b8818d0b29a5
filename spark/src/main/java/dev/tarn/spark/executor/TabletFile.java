package dev.tarn.spark.executor;

import dev.tarn.catalog.Delivery;
import dev.tarn.catalog.ValueCodec;
import dev.tarn.formats.Export;
import dev.tarn.schema.BloomPages;
import dev.tarn.schema.Column;
import dev.tarn.schema.FileFilter;
import dev.tarn.write.FileOrder;
import dev.tarn.write.FileSummary;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One data file, with its statistics and Bloom filters. It is made on the executor's disk, then copied to its replicas. */
final class TabletFile implements Closeable {
    private final FileOrder order;
    private final FileOrder.Target partition;
    private final int group;
    private final Draft draft;
    private final FileSummary summary;
    private final List<Filter> filters;

    private record Filter(FileFilter wanted, int position, BloomPages pages) {}

    TabletFile(FileOrder order, FileOrder.Target partition, int bucket) throws IOException {
        List<Column> columns = order.columns();
        this.order = order;
        this.partition = partition;
        this.group = partition.groups().get(bucket);
        this.summary = FileSummary.ofParquet(order.table());
        this.filters = order.filters().stream()
                .map(filter -> new Filter(filter, columns.indexOf(filter.column()), new BloomPages(filter)))
                .toList();
        String codec = order.table().compression().parquetCodec();
        this.draft =
                new Draft(path -> new ParquetFile(path, ParquetColumn.stored(columns), codec, Export.Layout.UNLIMITED));
    }

    boolean takes(FileOrder.Target other, int bucket) {
        return other.id() == partition.id()
                && other.groups().get(bucket) == group
                && summary.rows() < FileOrder.MOST_FILE_ROWS;
    }

    void add(List<@Nullable Object> row, int bucket) throws IOException {
        draft.add(row);
        summary.add(row, bucket);
        for (Filter filter : filters) {
            filter.wanted().hashes(row.get(filter.position()), filter.pages()::add);
        }
    }

    /** The name starts with the partition's id, by which Spark places the rows when it reads them back. */
    Delivery.File deliver(Shelves shelves) throws IOException {
        List<String> replicas = Objects.requireNonNull(partition.backends().get(group)).stream()
                .map(order.folders()::get)
                .filter(Objects::nonNull)
                .toList();
        Delivery.File file = new Delivery.File(
                partition.id(),
                draft.deliver(partition.id() + "-" + UUID.randomUUID() + ".parquet", replicas, shelves),
                summary.statistics());
        if (!filters.isEmpty()) {
            byte[] pages = ValueCodec.encode(
                    filters.stream().map(filter -> filter.pages().pages()).toList());
            shelves.put(pages, file.filtersName(), replicas);
        }
        return file;
    }

    @Override
    public void close() throws IOException {
        draft.close();
    }
}
