package dev.tarn.query.lookup;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Table;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one look-up over row files, and over the rows that the catalog holds. */
final class RowFinder {
    private final KeyLookup lookup;
    private final Table table;
    private final List<Column> columns;
    private final RowFiles rowFiles;
    private final List<List<@Nullable Object>> found = new ArrayList<>();

    RowFinder(KeyLookup lookup, RowFiles rowFiles) {
        this.lookup = lookup;
        this.table = lookup.scan().table();
        this.columns = KeyLookup.columnsOf(table.definition());
        this.rowFiles = rowFiles;
    }

    Optional<List<List<@Nullable Object>>> find(List<DataFile> files, Function<DataFile, Optional<RowFile>> source) {
        if (!FileReader.unmergedPartitions(table.definition(), files).isEmpty()) {
            return Optional.empty();
        }
        boolean whole = true;
        for (DataFile file : files) {
            if (file.isInline()) {
                FileReader.inlineRows(file, columns).forEach(this::take);
            } else {
                // Every file is asked for, so that all earn their row files together.
                Optional<RowFile> rows = source.apply(file);
                whole = whole && rows.isPresent() && search(rows.get(), file);
            }
        }
        return whole ? Optional.of(found) : Optional.empty();
    }

    private boolean search(RowFile rows, DataFile file) {
        try {
            for (List<Object> key : lookup.keys()) {
                boolean few = rows.find(key, (position, row) -> {
                    if (!file.deleted().contains(position)) {
                        take(row);
                    }
                });
                if (!few) {
                    return false;
                }
            }
            return true;
        } catch (IOException closedOrDamaged) {
            rowFiles.discard(table, file);
            return false;
        }
    }

    private void take(List<@Nullable Object> row) {
        int sign = columns.indexOf(TableModel.DELETE_SIGN);
        if (found.size() >= lookup.limit() || (sign >= 0 && !Objects.equals(row.get(sign), 0L))) {
            return;
        }
        for (Map.Entry<Column, Set<Object>> wanted : lookup.wanted().entrySet()) {
            Object value = row.get(columns.indexOf(wanted.getKey()));
            if (value == null || !wanted.getValue().contains(value)) {
                return;
            }
        }
        List<@Nullable Object> selected = new ArrayList<>(lookup.selected().size());
        lookup.selected().forEach(column -> selected.add(row.get(columns.indexOf(column))));
        found.add(selected);
    }
}
