package dev.tarn.session.statements;

import com.google.common.base.Suppliers;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.View;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.schema.Column;
import dev.tarn.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or system table, as one user may see it.
 *
 * @param stored null for a system table, and for one of Hive's kind, which is {@code foreign}
 * @param lines its columns, the hidden ones too
 */
record Described(
        String database,
        String name,
        @Nullable Relation stored,
        @Nullable ForeignTable foreign,
        Supplier<List<ColumnListing.Line>> lines,
        Rights rights) {
    private Described(
            String database, String name, @Nullable Relation stored, List<ColumnListing.Line> all, Rights rights) {
        this(database, name, stored, null, () -> all, rights);
    }

    /** Its columns are found only if they are asked for, since an Iceberg table's are in its files. */
    static Described of(String database, ForeignTable table, StatementContext context) {
        return new Described(
                database,
                table.name().name(),
                null,
                table,
                Suppliers.memoize(() -> plain(context.foreign().columns(table))),
                context.access().rights());
    }

    static Described of(Relation relation, Rights rights, boolean withHidden) {
        List<ColumnListing.Line> lines = relation instanceof Table table
                ? ColumnListing.lines(table.definition(), withHidden)
                : plain(((View) relation).definition().columns());
        return new Described(relation.database(), relation.name(), relation, lines, rights);
    }

    /** A system table, or one in a catalog of files. */
    static Described outside(String catalog, String name, List<Field> fields) {
        List<Column> columns = new ArrayList<>();
        fields.forEach(
                field -> columns.add(new Column(columns.size() + 1, field.name(), field.type(), field.nullable())));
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
                ? all()
                : all().stream()
                        .filter(line ->
                                rights.sees(securable().child(line.column().name())))
                        .toList();
    }

    Optional<Table> table() {
        return stored instanceof Table table ? Optional.of(table) : Optional.empty();
    }

    List<ColumnListing.Line> all() {
        return lines.get();
    }

    /** The query of a view. */
    Optional<String> query() {
        return stored instanceof View view
                ? Optional.of(view.definition().text())
                : Optional.ofNullable(foreign)
                        .filter(table -> table.kind() == ForeignTable.Kind.VIEW)
                        .map(ForeignTable::query);
    }

    @Nullable
    String engine() {
        if (foreign != null && query().isEmpty()) {
            return foreign.engine();
        }
        return table().isPresent() ? ServerFacts.ENGINE : null;
    }

    String type() {
        if (stored == null && foreign == null) {
            return "SYSTEM VIEW";
        }
        return query().isPresent() ? "VIEW" : "BASE TABLE";
    }

    String comment() {
        if (foreign != null) {
            return foreign.comment();
        }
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
