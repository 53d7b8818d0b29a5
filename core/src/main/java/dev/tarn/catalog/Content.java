package dev.tarn.catalog;

import com.google.common.base.Suppliers;
import dev.tarn.storage.StoredFile;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a file's rows are. */
public sealed interface Content {
    long bytes();

    /**
     * A Parquet file in the folder of the write that made it.
     *
     * @param writtenTo the backends that have it, until it is committed. From then on {@link Copies} lists them.
     */
    record Stored(StoredFile file, long folderId, Set<Long> writtenTo) implements Content {
        public Stored(StoredFile file, long folderId) {
            this(file, folderId, Set.of());
        }

        @Override
        public long bytes() {
            return file.bytes();
        }
    }

    /** A few rows that the catalog itself holds. Their values stand in the order of the file's columns. */
    final class Inline implements Content {
        private final byte[] encoded;
        private final Supplier<List<List<@Nullable Object>>> rows = Suppliers.memoize(this::decode);

        Inline(byte[] encoded) {
            this.encoded = encoded;
        }

        public static Inline of(List<? extends List<?>> rows) {
            return new Inline(ValueCodec.encode(rows));
        }

        public List<List<@Nullable Object>> rows() {
            return rows.get();
        }

        @Override
        public long bytes() {
            return encoded.length;
        }

        byte[] encoded() {
            return encoded;
        }

        private List<List<@Nullable Object>> decode() {
            return ValueCodec.decode(encoded).stream().map(ValueCodec::list).toList();
        }
    }
}
