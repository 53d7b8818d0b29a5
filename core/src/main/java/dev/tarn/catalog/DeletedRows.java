package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The positions of a file's deleted rows, counted from 0. It never changes. */
public final class DeletedRows {
    public static final DeletedRows NONE = new DeletedRows(new RoaringBitmap());

    private final RoaringBitmap positions;
    private final long count;

    /** Gathers positions in any order. */
    public static final class Builder {
        private final RoaringBitmap positions = new RoaringBitmap();

        public void add(long position) {
            positions.add((int) position);
        }

        public DeletedRows build() {
            return new DeletedRows(positions.clone());
        }
    }

    private DeletedRows(RoaringBitmap positions) {
        this.positions = positions;
        this.count = positions.getLongCardinality();
    }

    public boolean contains(long position) {
        return positions.contains((int) position);
    }

    @SuppressWarnings("ReferenceEquality") // Snapshots share what has not changed, which saves comparing it.
    public boolean containsAll(DeletedRows other) {
        return this == other || other.isEmpty() || positions.contains(other.positions);
    }

    /** The first deleted position at or after this one, or else a position that no file reaches. */
    public long nextFrom(long position) {
        long next = positions.nextValue((int) position);
        return next < 0 ? Integer.toUnsignedLong(-1) : next;
    }

    /** In ascending order. */
    public void forEach(LongConsumer action) {
        positions.forEach((int position) -> action.accept(Integer.toUnsignedLong(position)));
    }

    public long count() {
        return count;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public DeletedRows plus(DeletedRows other) {
        return new DeletedRows(RoaringBitmap.or(positions, other.positions));
    }

    public DeletedRows minus(DeletedRows other) {
        return new DeletedRows(RoaringBitmap.andNot(positions, other.positions));
    }

    /** The other positions of a file with so many rows. */
    public DeletedRows complement(long rows) {
        return new DeletedRows(RoaringBitmap.flip(positions, 0, rows));
    }

    static DeletedRows union(List<DeletedRows> parts) {
        return new DeletedRows(
                RoaringBitmap.or(parts.stream().map(part -> part.positions).iterator()));
    }

    byte[] encode() {
        RoaringBitmap packed = positions.clone();
        packed.runOptimize();
        ByteBuffer bytes = ByteBuffer.allocate(packed.serializedSizeInBytes());
        packed.serialize(bytes);
        return bytes.array();
    }

    static DeletedRows decode(byte[] bytes) {
        RoaringBitmap positions = new RoaringBitmap();
        try {
            positions.deserialize(ByteBuffer.wrap(bytes));
        } catch (IOException failure) {
            throw new TarnException(
                            ErrorCode.DAMAGED,
                            "The catalog holds a list of deleted rows that cannot be read",
                            "Restore the data directory from a backup.")
                    .because(failure);
        }
        return new DeletedRows(positions);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeletedRows rows && positions.equals(rows.positions);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(count);
    }
}
