package dev.tarn.session.statements;

import dev.tarn.catalog.Relation;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.View;
import dev.tarn.schema.Column;
import dev.tarn.types.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or system table, as one user may see it.
 *
 * @param stored null for a system table
 * @param all its columns, the hidden ones too
 */
record Described(String database, String name, @Nullable Relation stored, List<ColumnListing.Line> all, Rights rights) {
    static Described of(Relation relation, Rights rights, boolean withHidden) {
        List<ColumnListing.Line> lines = relation instanceof Table table
                ? ColumnListing.lines(table.definition(), withHidden)
                : plain(((View) relation).definition().columns());
        return new Described(relation.database(), relation.name(), relation, lines, rights);
    }

    static Described system(String database, String name, List<Field> fields) {
        List<Column> columns = fields.stream()
                .map(field -> new Column(fields.indexOf(field) + 1, field.name(), field.type(), true))
                .toList();
        return new Described(database, name, null, plain(columns), Rights.ALL);
    }

    /** A table outside the warehouse. */
    static Described outside(String catalog, String name, List<Field> fields) {
        List<Column> columns = fields.stream()
                .map(field -> new Column(fields.indexOf(field) + 1, field.name(), field.type(), field.nullable()))
                .toList();
        return new Described(catalog, name, null, plain(columns), Rights.ALL);
    }

    Securable securable() {
        return Securable.database(database).child(name);
    }

    /** Whether the user holds a privilege on more than some of its columns. */
    boolean isWhollyVisible() {
        return rights.seesAllOf(securable());
    }

    /** The columns that the user may see. */
    List<ColumnListing.Line> columns() {
        return isWhollyVisible()
                ? all
                : all.stream()
                        .filter(line ->
                                rights.sees(securable().child(line.column().name())))
                        .toList();
    }

    Optional<Table> table() {
        return stored instanceof Table table ? Optional.of(table) : Optional.empty();
    }

    String type() {
        if (stored == null) {
            return "SYSTEM VIEW";
        }
        return stored instanceof View ? "VIEW" : "BASE TABLE";
    }

    String comment() {
        return stored instanceof View view
                ? view.definition().comment()
                : table().map(table -> table.definition().comment()).orElse("");
    }

    private static List<ColumnListing.Line> plain(List<Column> columns) {
        return columns.stream()
                .map(column -> new ColumnListing.Line(column, false, ""))
                .toList();
    }
}
