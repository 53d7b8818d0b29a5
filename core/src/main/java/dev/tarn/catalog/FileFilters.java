package dev.tarn.catalog;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.schema.BloomPages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The Bloom filters of data files. A filter follows from its file's bytes and its own name, so it needs no version and
 * no place in a commit, and a file that lacks one is merely read.
 */
public final class FileFilters {
    private static final long CACHED_BYTES = 32L << 20;
    private static final int BYTES_PER_ENTRY = 400;
    private static final String OF_FILTER =
            " FROM `TARN_FILE_FILTERS` WHERE `FOLDER_ID` = ? AND `PATH` = ? AND `NAME` = ?";

    /** One filter of one file that is not inline. */
    public record Key(long folderId, String path, String name) {
        public static Key of(DataFile file, String name) {
            return new Key(
                    ((Content.Stored) file.content()).folderId(), file.stored().path(), name);
        }
    }

    private record Page(Key filter, int number) {}

    private final Metastore metastore;
    private final Cache<Key, Integer> pageCounts = CacheBuilder.newBuilder()
            .maximumSize(CACHED_BYTES / BYTES_PER_ENTRY)
            .build();
    private final Cache<Page, byte[]> pages = CacheBuilder.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((Page page, byte[] bits) -> BYTES_PER_ENTRY + bits.length)
            .build();

    FileFilters(Metastore metastore) {
        this.metastore = metastore;
    }

    /** The files must be staged or pinned meanwhile. */
    public void add(Map<Key, List<byte[]>> filters) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        filters.forEach((key, bits) -> {
            for (int page = 0; page < bits.size(); page++) {
                rows.add(new Object[] {key.folderId(), key.path(), key.name(), page, bits.get(page)});
            }
        });
        metastore.update(sql ->
                sql.updateEach("INSERT INTO `TARN_FILE_FILTERS` VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", rows));
    }

    public boolean has(Key key) {
        return readPageCount(key) != null;
    }

    /** A test that fails only if the filter exists and lacks one of the hashes. */
    public Predicate<long[]> find(Key key) {
        Integer count = cached(pageCounts, key, this::readPageCount);
        return hashes -> count == null
                || Arrays.stream(hashes).allMatch(hash -> {
                    byte[] bits = cached(pages, new Page(key, BloomPages.pageOf(hash, count)), this::readPage);
                    return bits == null || BloomPages.mayHold(bits, hash);
                });
    }

    /** Deletes the filters of this name from all the table's files. */
    public void drop(Table table, String name) {
        metastore.update(sql -> sql.update("""
                DELETE FROM `TARN_FILE_FILTERS`
                WHERE `NAME` = ? AND `FOLDER_ID` IN (SELECT `FOLDER_ID` FROM `TARN_FOLDERS` WHERE `TBL_ID` = ?)
                """, name, table.id()));
    }

    static void forget(Sql sql, long folderId, String path) {
        sql.update("DELETE FROM `TARN_FILE_FILTERS` WHERE `FOLDER_ID` = ? AND `PATH` = ?", folderId, path);
    }

    private @Nullable Integer readPageCount(Key key) {
        return metastore
                .readOnce(sql -> sql.find(
                        "SELECT `PAGE`" + OF_FILTER + " ORDER BY `PAGE` DESC LIMIT 1",
                        row -> row.getInt(1) + 1,
                        key.folderId(),
                        key.path(),
                        key.name()))
                .orElse(null);
    }

    private byte @Nullable [] readPage(Page page) {
        Key key = page.filter();
        return metastore
                .readOnce(sql -> sql.find(
                        "SELECT `BITS`" + OF_FILTER + " AND `PAGE` = ?",
                        row -> row.getBytes(1),
                        key.folderId(),
                        key.path(),
                        key.name(),
                        page.number()))
                .orElse(null);
    }

    /** What is absent is not remembered, since any process may build it at any time. */
    private static <K, V> @Nullable V cached(Cache<K, V> cache, K key, Function<K, @Nullable V> reader) {
        V value = cache.getIfPresent(key);
        if (value == null) {
            value = reader.apply(key);
            if (value != null) {
                cache.put(key, value);
            }
        }
        return value;
    }
}
