package dev.tarn.query.bind;

import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.View;
import dev.tarn.formats.RowSource;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.lake.iceberg.Inspections;
import dev.tarn.syntax.tree.Argument;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds the items of FROM. */
final class RelationBinder implements Relation.Visitor<Bound> {
    private final Binder binder;
    private final Scope outer;
    private final Namespace names;
    private NameFilter nameFilter = NameFilter.NONE;

    RelationBinder(Binder binder, Scope outer) {
        this.binder = binder;
        this.outer = outer;
        this.names = new Namespace(binder.environment().snapshot(), binder.database(), binder.rights());
    }

    /** The whole FROM of a SELECT with this condition. */
    Bound from(Relation relation, @Nullable Expression where) {
        if (relation instanceof Relation.Table lone
                && (lone.alias() == null || lone.alias().columns().isEmpty())) {
            nameFilter = new NameFilter(
                    lone.alias() == null ? lone.name().last() : lone.alias().name(), where);
        }
        return bind(relation);
    }

    Bound bind(Relation relation) {
        try {
            return relation.accept(this);
        } catch (TarnException failure) {
            throw failure.at(relation.position());
        }
    }

    @Override
    public Bound table(Relation.Table item) {
        Bound rows = named(item);
        return item.sample() == null ? rows : new Bound(Sampling.of(rows, item.sample(), binder), rows.attributes());
    }

    private Bound named(Relation.Table item) {
        Name name = item.name();
        if (!item.tablets().isEmpty()) {
            throw TarnException.unsupported("TABLET (…)", null, "Filter on the table's hash columns instead.");
        }
        Optional<Bound> other = Optional.of(name)
                .filter(lone -> lone.parts().size() == 1)
                .flatMap(lone -> outer.commonTable(lone.last()))
                .map(this::read)
                .or(() -> names.systemDatabaseOf(name).map(database -> system(database, name.last())));
        Optional<Namespace.LakeName> path = other.isPresent() ? Optional.empty() : names.readable(name);
        Optional<Bound> iceberg = path.flatMap(found -> iceberg(found, item.version()));
        if (iceberg.isPresent()) {
            return aliased(unpartitioned(item, iceberg.get()), name.parts(), item.alias());
        }
        other = other.or(() -> path.map(found -> files(found, List.of())));
        if (other.isPresent()) {
            return aliased(whole(item, other.get()), name.parts(), item.alias());
        }
        Optional<ForeignTable> foreign = binder.environment().metastore().find(name);
        if (foreign.isPresent()) {
            return aliased(
                    permitted(foreign(item, foreign.get()), names.securable(name)),
                    List.of(Namespace.INTERNAL, foreign.get().name().database().name(), name.last()),
                    item.alias());
        }
        dev.tarn.catalog.Relation stored = names.relation(name);
        StoredBinder own = new StoredBinder(binder, names);
        Bound rows = stored instanceof View view ? whole(item, own.view(view)) : own.table((Table) stored, item);
        return aliased(
                permitted(rows, Securable.of(stored)),
                List.of(Namespace.INTERNAL, stored.database(), stored.name()),
                item.alias());
    }

    @Override
    public Bound derived(Relation.Derived derived) {
        return aliased(binder.query(derived.query(), outer), List.of(), derived.alias());
    }

    @Override
    public Bound tableFunction(Relation.TableFunction call) {
        Bound rows = binder.source(
                call.function() + "()", TableFunctions.rows(call.function(), call.properties(), binder.environment()));
        return aliased(rows, List.of(), call.alias());
    }

    @Override
    public Bound tableCall(Relation.TableCall call) {
        String function = Names.fold(call.name().toString());
        if (function.equals("copy_errors")) {
            RowSource errors = binder.environment().copyErrors().apply(call.arguments());
            return aliased(binder.source(function, errors), List.of(), call.alias());
        }
        if (Inspections.NAMES.contains(function)) {
            return aliased(inspection(call, function), List.of(), call.alias());
        }
        names.rights().require(Privilege.SELECT, names.securable(call.name()));
        Namespace.LakeName path = names.lakeName(call.name())
                .orElseThrow(() -> new TarnException(
                        ErrorCode.UNKNOWN_CATALOG,
                        "TABLE(…) reads files, and '" + call.name() + "' does not start with a catalog of files",
                        "SHOW CATALOGS lists them."));
        return aliased(files(path, call.arguments()), call.name().parts(), call.alias());
    }

    @Override
    public Bound lateral(Relation.Lateral view) {
        return new LateralBinder(binder, outer).bind(view, bind(view.input()));
    }

    @Override
    public Bound join(Relation.Join join) {
        return new JoinBinder(binder, join, bind(join.left()), bind(join.right())).bind(outer);
    }

    private Bound foreign(Relation.Table item, ForeignTable table) {
        if (!item.partitions().isEmpty()) {
            throw TarnException.unsupported(
                    "PARTITION (…) on a Hive or Iceberg table", null, "Use WHERE on its partition columns.");
        }
        if (table.kind() == ForeignTable.Kind.VIEW || table.kind() == ForeignTable.Kind.LINK) {
            return whole(item, ForeignViewBinder.bind(table, binder));
        }
        Bound rows =
                binder.source(table.toString(), binder.environment().metastore().read(table, item.version()));
        return table.isOfFiles() ? whole(item, rows) : rows;
    }

    /** Marks the columns that the user may not read, so that naming one anywhere is refused. */
    private Bound permitted(Bound rows, Securable table) {
        Rights rights = names.rights();
        if (rights.allows(Privilege.SELECT, table)) {
            return rows;
        }
        return new Bound(
                rows.plan(),
                rows.attributes().stream()
                        .map(column -> rights.allows(Privilege.SELECT, table.child(column.name()))
                                ? column
                                : column.withheld(
                                        subject -> rights.denied("SELECT_PRIV on " + subject + " of " + table)))
                        .toList());
    }

    private Bound system(String database, String table) {
        return binder.source(
                database + "." + table, binder.environment().system().read(database, table, nameFilter));
    }

    private Optional<Bound> iceberg(Namespace.LakeName path, Relation.@Nullable Version version) {
        return binder.environment().iceberg().read(path, version).map(table -> binder.source(path.toString(), table));
    }

    private Bound inspection(Relation.TableCall call, String function) {
        Name subject = TimeTravel.subject(call);
        names.rights().require(Privilege.SELECT, names.securable(subject));
        boolean own =
                function.equals(TimeTravel.HISTORY) && names.lakeName(subject).isEmpty() && !names.isForeign(subject);
        return binder.source(
                function,
                own
                        ? TimeTravel.history(
                                names.table(subject),
                                names.snapshot(),
                                binder.environment().call().zone())
                        : binder.environment().iceberg().inspect(subject, function));
    }

    private Bound files(Namespace.LakeName path, List<Argument> options) {
        return binder.source(path.toString(), binder.environment().lake().read(path, options));
    }

    private Bound read(Scope.Definition definition) {
        if (definition.table() == null) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + definition.name() + "' can read itself only in the last part of a UNION",
                    "Write it as (first rows UNION [ALL] next rows), with no WITH, ORDER BY or LIMIT of its own.");
        }
        List<Attribute> columns = binder.symbols()
                .attributes(
                        definition.attributes().stream().map(Attribute::field).toList());
        return new Bound(definition.table().read(Symbols.of(columns)), columns);
    }

    private static Bound whole(Relation.Table item, Bound rows) {
        if (item.version() != null) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + item.name() + "' has no snapshots",
                    item.version().position(),
                    "Name a table.");
        }
        return unpartitioned(item, rows);
    }

    private static Bound unpartitioned(Relation.Table item, Bound rows) {
        if (!item.partitions().isEmpty()) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_PARTITION, "'" + item.name() + "' has no partitions", "Leave out PARTITION (…).");
        }
        return rows;
    }

    private static Bound aliased(Bound rows, List<String> ownName, Relation.@Nullable Alias alias) {
        if (alias == null) {
            return rows.under(ownName);
        }
        List<String> columns = alias.columns().stream().map(Identifier::text).toList();
        // As in Doris, the alias takes the table's place after its catalog and database.
        List<String> qualifier = new ArrayList<>(ownName.subList(0, Math.max(0, ownName.size() - 1)));
        qualifier.add(alias.name());
        return rows.named(qualifier, columns, alias.position());
    }
}
