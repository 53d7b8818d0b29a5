package dev.tarn.write;

import com.google.common.collect.Maps;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.FileReader;
import dev.tarn.query.scan.MergeRule;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the stored rows that have the keys of other rows. It reads only keys and sequence values. */
final class KeyMatcher {
    private static final List<Column> ADDRESS = List.of(Address.FILE, Address.POSITION);

    private final Table index;
    private final List<Column> keys;
    private final FileReader reader;
    private final EngineConnection engine;

    KeyMatcher(Table index, RunWriter writer) {
        this.index = index;
        this.keys = index.definition().keyColumns();
        this.reader = writer.reader();
        this.engine = writer.engine();
    }

    /** The index's rows, in other files than these, that have one of their keys; as {@link RowMarks#within} gives. */
    List<DataFile> sameKeys(List<DataFile> probes) {
        return sameKeys(probes, file -> true);
    }

    /** The same within some of the index's files. */
    List<DataFile> sameKeys(List<DataFile> probes, Predicate<DataFile> searched) {
        List<DataFile> candidates =
                Overlap.with(probes, index).stream().filter(searched).toList();
        if (candidates.isEmpty()) {
            return List.of();
        }
        String sql = "SELECT %s FROM (%s) AS old SEMI JOIN (%s) AS new ON %s"
                .formatted(
                        ColumnSql.names(ADDRESS),
                        reader.stored(unfiltered(candidates), ColumnSql.with(keys, ADDRESS)),
                        reader.stored(probes, keys),
                        ColumnSql.sameKey(keys, "old", "new"));
        return RowMarks.read(sql, engine).within(candidates);
    }

    /** The rows, old or new, that lose to another of their key now that these files are added. */
    List<DataFile> losers(List<DataFile> added) {
        Optional<Column> sequence = index.definition().model().sequence();
        if (sequence.isEmpty()) {
            return sameKeys(added);
        }
        List<DataFile> candidates = Overlap.with(added, index);
        if (candidates.isEmpty()) {
            return List.of();
        }
        List<Column> read = ColumnSql.with(ColumnSql.with(keys, sequence.get()), ADDRESS);
        String sql = "SELECT old.%1$s, old.%2$s, new.%1$s, new.%2$s, %3$s FROM (%4$s) AS old JOIN (%5$s) AS new ON %6$s"
                .formatted(
                        Address.FILE.physicalName(),
                        Address.POSITION.physicalName(),
                        new MergeRule(index.definition(), engine).replaces("new", "old"),
                        reader.stored(unfiltered(candidates), read),
                        reader.stored(added, read),
                        ColumnSql.sameKey(keys, "old", "new"));
        return contest(sql, Maps.uniqueIndex(candidates, DataFile::id))
                .within(Stream.concat(candidates.stream(), added.stream()).toList());
    }

    private RowMarks contest(String pairs, Map<Long, DataFile> oldFiles) {
        List<Field> fields = new ArrayList<>(Collections.nCopies(4, Address.FILE.field()));
        fields.add(new Field("replaced", DataType.BOOLEAN));
        RowMarks losers = new RowMarks();
        try (Rows rows = engine.query(pairs, fields)) {
            while (rows.next()) {
                if (!Objects.requireNonNull(oldFiles.get(number(rows, 0)))
                        .deleted()
                        .contains(number(rows, 1))) {
                    int loser = Boolean.TRUE.equals(rows.get(4)) ? 0 : 2;
                    losers.add(number(rows, loser), number(rows, loser + 1));
                }
            }
        }
        return losers;
    }

    /** It is cheaper to drop the few deleted rows that match than to test every row. */
    private static List<DataFile> unfiltered(List<DataFile> files) {
        return files.stream().map(file -> file.withDeleted(DeletedRows.NONE)).toList();
    }

    private static long number(Rows rows, int column) {
        return (Long) Objects.requireNonNull(rows.get(column));
    }
}
