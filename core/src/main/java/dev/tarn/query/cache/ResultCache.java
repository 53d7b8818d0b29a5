package dev.tarn.query.cache;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Table;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.prune.PrunedQuery;
import dev.tarn.query.prune.Selection;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.schema.Column;
import dev.tarn.types.CellSink;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of recent queries. A result is found by the engine's SQL, in which each scan is named by the exact state of
 * the files that it reads. So a query is bound, and its privileges checked, before it can find one, and a write to those
 * files makes it another query.
 */
public final class ResultCache {
    private static final int MOST_BYTES_EACH = 1 << 20;
    private static final int HEAP_SHARE = 16;
    private static final long MOST_BYTES = 256L << 20;
    private static final int BYTES_PER_VALUE = 48;
    private static final int BYTES_PER_RESULT = 256;

    private record Kept(List<List<@Nullable Object>> rows, int bytes) {}

    private final Cache<HashCode, Kept> results = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / HEAP_SHARE))
            .<HashCode, Kept>weigher((key, kept) -> kept.bytes())
            .build();

    /** Values that a caller could change are not shared. */
    public static boolean takes(PrunedQuery query) {
        return !query.selections().isEmpty()
                && query.readsOnlyTables()
                && !query.isVolatile()
                && query.fields().stream()
                        .map(Field::type)
                        .noneMatch(type -> type.isNested() || type.is(Kind.VARBINARY));
    }

    /** What stands for a scan in the SQL that {@link #rows} takes. */
    public static String nameOf(Plan.Scan scan, Selection selection, List<Column> columns) {
        Table table = scan.table();
        Hasher state = Hashing.sha256()
                .newHasher()
                .putLong(table.id())
                .putLong(table.indexId())
                .putLong(table.definedVersion())
                .putInt(table.schemaVersion())
                .putBoolean(scan.withTombstones())
                .putInt(selection.files().size());
        for (DataFile file : selection.files()) {
            state.putLong(file.id())
                    .putLong(file.fromVersion())
                    .putLong(file.deleted().count());
        }
        return state.hash() + " " + ColumnSql.names(columns);
    }

    /** The rows that are kept for this SQL, or else the query's, which are kept once they have all been read. */
    public Rows rows(String sql, List<Field> fields, Supplier<Rows> query, ShortcutUse use) {
        Hasher identity = Hashing.sha256().newHasher().putUnencodedChars(sql);
        fields.forEach(field -> identity.putUnencodedChars("\0" + field.type()));
        HashCode key = identity.hash();
        Kept kept = results.getIfPresent(key);
        if (kept == null) {
            return new Recording(key, query.get());
        }
        use.note(Shortcut.RESULT_CACHE);
        return Rows.of(fields, kept.rows());
    }

    private final class Recording implements Rows {
        private final HashCode key;
        private final Rows rows;
        private @Nullable List<List<@Nullable Object>> seen = new ArrayList<>();
        private long bytes = BYTES_PER_RESULT;

        Recording(HashCode key, Rows rows) {
            this.key = key;
            this.rows = rows;
        }

        @Override
        public List<Field> fields() {
            return rows.fields();
        }

        @Override
        public boolean next() {
            List<List<@Nullable Object>> all = seen;
            // It stays so after a failure.
            seen = null;
            boolean found = rows.next();
            if (all != null && found) {
                all.add(row());
                seen = bytes > MOST_BYTES_EACH ? null : all;
            } else if (all != null) {
                results.put(key, new Kept(all, (int) bytes));
            }
            return found;
        }

        private List<@Nullable Object> row() {
            List<@Nullable Object> row = new ArrayList<>(fields().size());
            for (int column = 0; column < fields().size(); column++) {
                Object value = rows.get(column);
                row.add(value);
                bytes += BYTES_PER_VALUE + (value instanceof String text ? 2L * text.length() : 0);
            }
            return row;
        }

        @Override
        public @Nullable Object get(int column) {
            return rows.get(column);
        }

        @Override
        public void send(CellSink sink) {
            rows.send(sink);
        }

        @Override
        public void close() {
            seen = null;
            rows.close();
        }
    }
}
