package dev.tarn.catalog;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What pruning knows of a file without opening it. A process holds this for every file of the tables that it uses, so it
 * stays packed as the catalog stores it, and each part is decoded when it is asked for.
 *
 * <p>The bytes are part of the storage format: the number of rows as a long; as ints, the numbers of buckets and of columns,
 * the buckets, the columns' ids in order, and where each part begins; then the parts, as lists of {@link ValueCodec}.
 */
public final class FileStatistics {
    private static final int BUCKET_COUNT = 0;
    private static final int COLUMN_COUNT = 1;
    private static final int FIRST_BUCKET = 2;

    private static final int ROWS_PART = 0;
    private static final int LEAST_KEY_PART = 1;
    private static final int GREATEST_KEY_PART = 2;
    private static final int FIRST_COLUMN_PART = 3;

    private final byte[] packed;

    /** The arguments are as the methods of their names give them. */
    public FileStatistics(
            Map<Integer, Long> rowsByBucket,
            List<@Nullable Object> leastKey,
            List<@Nullable Object> greatestKey,
            Map<Integer, ColumnBounds> columns) {
        this(pack(new TreeMap<>(rowsByBucket), leastKey, greatestKey, new TreeMap<>(columns)));
    }

    /** From the bytes of {@link #packed}. */
    FileStatistics(byte[] packed) {
        this.packed = packed;
    }

    public long rows() {
        return ByteBuffer.wrap(packed).getLong(0);
    }

    /** The buckets that have rows in the file. */
    public Map<Integer, Long> rowsByBucket() {
        Map<Integer, Long> rows = new LinkedHashMap<>();
        for (Object count : part(ROWS_PART)) {
            rows.put(number(FIRST_BUCKET + rows.size()), (Long) Objects.requireNonNull(count));
        }
        return Collections.unmodifiableMap(rows);
    }

    public boolean hasRowsIn(BitSet buckets) {
        for (int i = number(BUCKET_COUNT) - 1; i >= 0; i--) {
            if (buckets.get(number(FIRST_BUCKET + i))) {
                return true;
            }
        }
        return false;
    }

    /** A short key that no row's lies below; empty if unknown. */
    public List<@Nullable Object> leastKey() {
        return part(LEAST_KEY_PART);
    }

    /** A short key that no row's lies above; empty if unknown. */
    public List<@Nullable Object> greatestKey() {
        return part(GREATEST_KEY_PART);
    }

    /** Empty if nothing is known of the column. */
    public Optional<ColumnBounds> bounds(int columnId) {
        int low = 0;
        for (int high = number(COLUMN_COUNT) - 1; low <= high; ) {
            int middle = (low + high) >>> 1;
            int found = columnIdAt(middle);
            if (found == columnId) {
                return Optional.of(boundsAt(middle));
            }
            low = found < columnId ? middle + 1 : low;
            high = found < columnId ? high : middle - 1;
        }
        return Optional.empty();
    }

    /** All known bounds, by column id. For one column, {@link #bounds} is far quicker. */
    public Map<Integer, ColumnBounds> columns() {
        Map<Integer, ColumnBounds> columns = new LinkedHashMap<>();
        for (int i = 0; i < number(COLUMN_COUNT); i++) {
            columns.put(columnIdAt(i), boundsAt(i));
        }
        return Collections.unmodifiableMap(columns);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileStatistics statistics && Arrays.equals(packed, statistics.packed);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(packed);
    }

    @Override
    public String toString() {
        return "rows " + rowsByBucket() + ", keys " + leastKey() + " to " + greatestKey() + ", bounds " + columns();
    }

    byte[] packed() {
        return packed;
    }

    private int columnIdAt(int place) {
        return number(FIRST_BUCKET + number(BUCKET_COUNT) + place);
    }

    private ColumnBounds boundsAt(int place) {
        List<@Nullable Object> values = part(FIRST_COLUMN_PART + place);
        return new ColumnBounds(values.get(0), values.get(1), (Long) Objects.requireNonNull(values.get(2)));
    }

    private List<@Nullable Object> part(int part) {
        return ValueCodec.decode(packed, number(FIRST_BUCKET + number(BUCKET_COUNT) + number(COLUMN_COUNT) + part));
    }

    private int number(int place) {
        int at = Long.BYTES + place * Integer.BYTES;
        return Ints.fromBytes(packed[at], packed[at + 1], packed[at + 2], packed[at + 3]);
    }

    private static byte[] pack(
            SortedMap<Integer, Long> buckets,
            List<?> leastKey,
            List<?> greatestKey,
            SortedMap<Integer, ColumnBounds> columns) {
        List<byte[]> parts = new ArrayList<>();
        List.of(List.copyOf(buckets.values()), leastKey, greatestKey)
                .forEach(part -> parts.add(ValueCodec.encode(part)));
        for (ColumnBounds bounds : columns.values()) {
            parts.add(ValueCodec.encode(Arrays.asList(bounds.least(), bounds.greatest(), bounds.nulls())));
        }
        int start = Long.BYTES + (FIRST_BUCKET + buckets.size() + columns.size() + parts.size()) * Integer.BYTES;
        ByteBuffer out = ByteBuffer.allocate(
                start + parts.stream().mapToInt(part -> part.length).sum());
        out.putLong(buckets.values().stream().mapToLong(Long::longValue).sum());
        out.putInt(buckets.size()).putInt(columns.size());
        buckets.keySet().forEach(out::putInt);
        columns.keySet().forEach(out::putInt);
        for (byte[] part : parts) {
            out.putInt(start);
            start += part.length;
        }
        parts.forEach(out::put);
        return out.array();
    }
}
