package dev.tarn.query.hot;

import com.google.common.collect.Range;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which rows a copy has, as its readers may assume. It never changes. Each data file has a slot, whose number stands
 * beside its rows; a later file always gets a higher one.
 *
 * @param files by file id
 * @param occupied the slots that may still have rows, including those of files that are no longer held
 * @param slots how many slots were ever given out
 * @param rowsAdded how many rows were ever added
 */
record Holdings(Map<Long, Held> files, BitSet occupied, int slots, long rowsAdded) {
    static final Holdings NONE = new Holdings(Map.of(), new BitSet(), 0, 0);

    /**
     * @param file its deleted rows may vanish from the copy at any moment
     * @param gone those of them that surely have
     */
    record Held(int slot, DataFile file, DeletedRows gone) {
        /** Whether the copy has, and keeps, every row that this state of the file has. */
        boolean serves(DataFile wanted) {
            return wanted.fromVersion() == file.fromVersion()
                    && wanted.partitionId() == file.partitionId()
                    && wanted.run() == file.run()
                    && wanted.deleted().containsAll(file.deleted());
        }

        /** For a file that this serves. */
        boolean hasRowsDeletedFrom(DataFile wanted) {
            return wanted.deleted().count() > gone.count();
        }
    }

    Optional<Held> serving(DataFile wanted) {
        return Optional.ofNullable(files.get(wanted.id())).filter(held -> held.serves(wanted));
    }

    long rows() {
        return files.values().stream().mapToLong(held -> held.file().rows()).sum();
    }

    /** With these files in the next slots. */
    Holdings plus(List<DataFile> added) {
        Map<Long, Held> more = new HashMap<>(files);
        BitSet taken = (BitSet) occupied.clone();
        int slot = slots;
        long rows = rowsAdded;
        for (DataFile file : added) {
            taken.set(slot);
            more.put(file.id(), new Held(slot++, file, file.deleted()));
            rows += file.rows();
        }
        return new Holdings(more, taken, slot, rows);
    }

    /** Warns readers that only the live rows of these files will stay. */
    Holdings keeping(List<DataFile> current) {
        Map<Long, Held> kept = new HashMap<>();
        for (DataFile file : current) {
            serving(file).ifPresent(held -> kept.put(file.id(), new Held(held.slot(), file, held.gone())));
        }
        return new Holdings(kept, occupied, slots, rowsAdded);
    }

    /** The state once {@link #abandonedSlots} and the rows of {@link #withDeletedRows} are removed. */
    Holdings swept() {
        Map<Long, Held> clean = new HashMap<>();
        files.forEach((id, held) ->
                clean.put(id, new Held(held.slot(), held.file(), held.file().deleted())));
        return new Holdings(clean, slotsOf(files.values()), slots, rowsAdded);
    }

    boolean isSwept() {
        return abandonedSlots().isEmpty() && withDeletedRows().isEmpty();
    }

    BitSet abandonedSlots() {
        BitSet abandoned = (BitSet) occupied.clone();
        abandoned.andNot(slotsOf(files.values()));
        return abandoned;
    }

    List<Held> withDeletedRows() {
        return files.values().stream()
                .filter(held -> held.hasRowsDeletedFrom(held.file()))
                .toList();
    }

    /** The fewest ranges that take in these slots, and no other that has rows. */
    List<Range<Integer>> rangesOf(BitSet wanted) {
        BitSet others = (BitSet) occupied.clone();
        others.andNot(wanted);
        List<Range<Integer>> ranges = new ArrayList<>();
        for (int first = wanted.nextSetBit(0); first >= 0; ) {
            int other = others.nextSetBit(first);
            int last = wanted.previousSetBit(other < 0 ? slots : other);
            ranges.add(Range.closed(first, last));
            first = wanted.nextSetBit(last + 1);
        }
        return ranges;
    }

    static BitSet slotsOf(Collection<Held> files) {
        BitSet slots = new BitSet();
        files.forEach(held -> slots.set(held.slot()));
        return slots;
    }
}
