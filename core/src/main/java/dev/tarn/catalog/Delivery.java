package dev.tarn.catalog;

import dev.tarn.catalog.Encodings.Items;
import dev.tarn.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What other machines have written to a {@link Staging} folder.
 *
 * @param rows those that had a place, before any were merged
 * @param leftOut those that a lenient write found no place for
 */
public record Delivery(List<File> files, long rows, long leftOut) {
    /** @param content its path is the file's name */
    public record File(long partitionId, StoredFile content, FileStatistics statistics) {
        /** The name of the file beside it that holds the pages of its Bloom filters, until the write ends. */
        public String filtersName() {
            return content.path() + ".filters";
        }
    }

    public byte[] encode() {
        List<?> listed = files.stream()
                .map(file -> List.<Object>of(
                        file.partitionId,
                        file.content.path(),
                        file.content.bytes(),
                        file.content.checksum(),
                        file.statistics.packed()))
                .toList();
        return ValueCodec.encode(List.of(listed, rows, leftOut));
    }

    /** The sum of the deliveries that a report lists, one for each task. */
    public static Delivery ofReport(byte[] report) {
        List<File> files = new ArrayList<>();
        long rows = 0;
        long leftOut = 0;
        for (Object encoded : ValueCodec.decode(report)) {
            Items task = new Items(ValueCodec.decode((byte[]) Objects.requireNonNull(encoded)));
            for (Items file : task.lists(0)) {
                files.add(new File(
                        file.number(0),
                        new StoredFile(file.text(1), file.number(2), file.number(3)),
                        new FileStatistics((byte[]) file.required(4))));
            }
            rows += task.number(1);
            leftOut += task.number(2);
        }
        return new Delivery(files, rows, leftOut);
    }
}
