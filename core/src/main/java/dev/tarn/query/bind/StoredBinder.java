package dev.tarn.query.bind;

import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.View;
import dev.tarn.catalog.ViewDefinition;
import dev.tarn.query.bind.Environment.HiddenColumns;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.scan.Address;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableModel;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a read of one of Tarn's own tables or views. */
record StoredBinder(Binder binder, Namespace names) {
    Bound table(Table table, Relation.Table item) {
        if (!item.partitions().isEmpty()) {
            // Choosing partitions is a filter on their columns.
            table.definition()
                    .partitionColumns()
                    .forEach(column -> names.rights()
                            .require(Privilege.SELECT, Securable.of(table).child(column.name())));
        }
        return scan(at(table, item.version()), item.partitions());
    }

    Bound view(View view) {
        ViewDefinition stored = view.definition();
        Binder inside = binder.forView(view);
        try {
            Query query = SqlParser.parseQuery(stored.text(), SqlMode.of(stored.sqlMode()));
            List<String> columns = stored.columns().stream().map(Column::name).toList();
            return inside.query(query).named(List.of(view.name()), columns, query.position());
        } catch (TarnException failure) {
            if (failure.code() == ErrorCode.LIMIT_EXCEEDED) {
                throw new TarnException(failure.code(), failure.reason(), failure.fix());
            }
            if (!names.rights().allows(Privilege.SHOW_VIEW, Securable.of(view))) {
                throw new TarnException(
                        ErrorCode.INVALID_STATEMENT,
                        "View '" + view.qualifiedName() + "' cannot be read",
                        "A user with SHOW_VIEW_PRIV on it is told why.");
            }
            // Its place would be in the view's text, which the user is not looking at.
            throw new TarnException(
                            failure.code(),
                            "View '" + view.qualifiedName() + "' cannot be read: " + failure.reason(),
                            "Restore what it reads, or change it with ALTER VIEW.")
                    .because(failure);
        }
    }

    private Table at(Table table, Relation.@Nullable Version version) {
        return version == null
                ? table
                : TimeTravel.tableAt(
                        table,
                        version,
                        names.snapshot(),
                        binder.environment().call().zone());
    }

    private Bound scan(Table table, List<Identifier> partitions) {
        HiddenColumns hidden = binder.environment().hidden();
        List<Column> columns = new ArrayList<>(table.definition().model().storedColumns());
        int shown = hidden == HiddenColumns.SHOWN
                ? columns.size()
                : table.definition().columns().size();
        if (hidden == HiddenColumns.ADDRESSED) {
            columns.addAll(List.of(Address.FILE, Address.POSITION));
        }
        List<Attribute> attributes = new ArrayList<>(
                binder.symbols().attributes(columns.stream().map(Column::field).toList()));
        attributes.subList(shown, attributes.size()).replaceAll(Attribute::hide);
        List<Symbol> outputs = Symbols.of(attributes);
        for (Column sequence : table.definition().model().sequence().stream().toList()) {
            if (table.definition().columns().contains(sequence)) {
                Attribute copy = attributes.get(columns.indexOf(sequence)).named(TableModel.SEQUENCE_NAME, List.of());
                attributes.add(hidden == HiddenColumns.SHOWN ? copy : copy.hide());
            }
        }
        Plan scan = new Plan.Scan(
                table, Namespace.partitions(table, partitions), columns, hidden == HiddenColumns.SHOWN, outputs);
        return new Bound(scan, attributes);
    }
}
