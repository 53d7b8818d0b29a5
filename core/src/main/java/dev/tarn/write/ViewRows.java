package dev.tarn.write;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.schema.TypeChanges;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A table's rows, divided into the files that another engine can read as they are, and the rest, which need copies.
 *
 * @param inPlace may have deleted rows and tombstones, which the reader must be told to skip
 */
public record ViewRows(Table table, List<DataFile> inPlace, List<Copy> copies) {
    /**
     * Rows that go into one new file.
     *
     * @param rowForRow whether it has every row of its one source in the same position, and so outlasts deletions
     * @param digest of everything that decides what the file holds
     */
    public record Copy(List<DataFile> sources, boolean rowForRow, String digest) {}

    /** @param plain whether the reader knows no deletion vectors */
    public static ViewRows of(Table table, List<Partition> partitions, boolean plain) {
        List<Column> columns = table.definition().columns();
        String form = formOf(table);
        Map<Map<Integer, DataType>, Boolean> readable = new HashMap<>();
        List<DataFile> inPlace = new ArrayList<>();
        List<DataFile> inline = new ArrayList<>();
        List<Copy> copies = new ArrayList<>();
        for (Partition partition : partitions) {
            if (!FileReader.unmergedPartitions(table.definition(), partition.files())
                    .isEmpty()) {
                copies.add(copy(partition.files(), false, form));
                continue;
            }
            for (DataFile file : partition.files()) {
                if (file.isInline()) {
                    inline.add(file);
                } else if (plain && (!file.deleted().isEmpty() || file.mayHoldTombstones())) {
                    copies.add(copy(List.of(file), false, form));
                } else if (readable.computeIfAbsent(file.columns(), held -> isReadable(held, columns))) {
                    inPlace.add(file);
                } else {
                    copies.add(copy(List.of(file), true, form));
                }
            }
        }
        if (!inline.isEmpty()) {
            copies.add(copy(inline, false, form));
        }
        return new ViewRows(table, inPlace, copies);
    }

    /** The files whose rows keep their positions, in place or in a copy. */
    public List<DataFile> positioned() {
        Stream<DataFile> copied = copies.stream().filter(Copy::rowForRow).flatMap(copy -> copy.sources().stream());
        return Stream.concat(inPlace.stream(), copied).toList();
    }

    /** Of everything that decides what the view shows, with the places where its reader finds the files. */
    public String digest(List<String> places) {
        Hasher hasher = Hashing.sha256().newHasher();
        hasher.putUnencodedChars(
                table.definition().columns() + table.definition().comment());
        places.forEach(hasher::putUnencodedChars);
        copies.forEach(copy -> hasher.putUnencodedChars(copy.digest()));
        // A file's deleted rows only ever grow.
        positioned()
                .forEach(
                        file -> hasher.putLong(file.id()).putLong(file.deleted().count()));
        return hasher.hash().toString();
    }

    private static Copy copy(List<DataFile> sources, boolean rowForRow, String form) {
        Hasher hasher = Hashing.sha256().newHasher().putUnencodedChars(form).putBoolean(rowForRow);
        sources.forEach(file ->
                hasher.putLong(file.id()).putLong(rowForRow ? 0 : file.deleted().count()));
        return new Copy(sources, rowForRow, hasher.hash().toString());
    }

    /** What a copy takes from the definition. It lacks names, so that a rename copies nothing. */
    private static String formOf(Table table) {
        return table.definition().columns().stream()
                        .map(column ->
                                Arrays.asList(column.id(), column.type(), column.aggregation(), column.backfill()))
                        .toList()
                + " "
                + table.definition().model().sequence().map(Column::id);
    }

    /** Iceberg could state a missing column's default, but its readers up to 1.11 then lose rows under a filter on it. */
    private static boolean isReadable(Map<Integer, DataType> held, List<Column> columns) {
        return columns.stream().allMatch(column -> {
            DataType stored = held.get(column.id());
            return stored == null ? column.backfillValue() == null : isReadable(stored, column.type());
        });
    }

    /** The files hold such values in a form that only Tarn can read. Other engines get their text. */
    static boolean isStoredAsCode(DataType type) {
        return type.isIp() || type.is(Kind.DECIMAL256);
    }

    /** Iceberg widens an int to a long, but not to text. */
    private static boolean isReadable(DataType stored, DataType wanted) {
        return !wanted.contains(ViewRows::isStoredAsCode)
                && TypeChanges.isLossless(stored, wanted)
                && stored.is(Kind.LARGEINT) == wanted.is(Kind.LARGEINT);
    }
}
