package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One change to a table's definition. A {@code rollup} is the one that the change is meant for, if it names one. */
public sealed interface TableChange {

    /** FIRST, AFTER a column, or neither. */
    record Place(
            boolean first,
            @Nullable Identifier after,
            @Nullable Identifier rollup) {}

    record AddColumn(ColumnDefinition column, Place place) implements TableChange {}

    record DropColumn(Identifier name, @Nullable Identifier rollup) implements TableChange {}

    record ModifyColumn(ColumnDefinition column, Place place) implements TableChange {}

    record OrderColumns(List<Identifier> names, @Nullable Identifier rollup) implements TableChange {}

    /** Without a column, it is the table's. */
    record SetComment(@Nullable Identifier column, String comment) implements TableChange {}

    record RenameColumn(Identifier name, Identifier newName) implements TableChange {}

    record RenameRollup(Identifier name, Identifier newName) implements TableChange {}

    record SetProperties(Position position, Map<String, String> properties) implements TableChange {}

    /** The properties of ADD COLUMN, which put the new columns in sequence mappings. */
    record MapSequences(Position position, Map<String, String> properties) implements TableChange {}

    record EnableFeature(Position position, String name, Map<String, String> properties) implements TableChange {}

    /** For the partitions to come. */
    record Distribute(TableClauses.Distribution clause) implements TableChange {}

    record AddIndex(IndexDefinition index) implements TableChange {}

    record DropIndex(Identifier name, boolean ifExists) implements TableChange {}

    /** {@code source} is the rollup after FROM, which must hold the new one's columns. */
    record AddRollup(TableClauses.Rollup rollup, @Nullable Identifier source) implements TableChange {}

    /** It drops a materialized view too. */
    record DropRollup(Identifier name, boolean ifExists) implements TableChange {}

    /** {@code filter} is the text of the query's WHERE, or empty. */
    record AddView(Identifier name, boolean ifNotExists, Query query, String filter, SqlMode mode)
            implements TableChange {}
}
