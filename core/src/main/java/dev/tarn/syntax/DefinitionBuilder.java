package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.identifier;
import static dev.tarn.syntax.Terminals.identifiers;
import static dev.tarn.syntax.Terminals.name;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.AddColumnsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AddIndexContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AddRollupsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AlterActionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AlterTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.BuildIndexContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ChangeIcebergContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ChangeTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ColumnPlaceContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateIndexContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateMaterializedViewContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DistributeContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropColumnContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropFromTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropIndexContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropRollupsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.EnableFeatureContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IdentifierContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ModifyColumnContext;
import dev.tarn.syntax.grammar.TarnSqlParser.OrderColumnsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertiesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RenameContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RenamePartContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SelectContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SetCommentContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SetPropertiesContext;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.IndexDefinition;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.TableChange;
import dev.tarn.syntax.tree.TableChange.Place;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/** Builds the statements that change a table's definition. Its visits give the changes of one clause. */
final class DefinitionBuilder extends TarnSqlBaseVisitor<List<TableChange>> {
    private final Terminals terminals;
    private final QueryBuilder queries;
    private final TableBuilder tables;

    DefinitionBuilder(Terminals terminals, QueryBuilder queries) {
        this.terminals = terminals;
        this.queries = queries;
        this.tables = new TableBuilder(terminals, queries);
    }

    Statement alter(AlterTableContext alter) {
        Name table = name(alter.tableName());
        List<AlterActionContext> actions = alter.alterAction();
        for (AlterActionContext action : actions) {
            if (action instanceof ChangeIcebergContext change) {
                if (actions.size() > 1) {
                    throw TarnException.unsupported(
                            "Several changes to an Iceberg table at once",
                            position(change),
                            "Write a statement for each.");
                }
                return new IcebergBuilder(terminals, queries.expressions()).action(change.icebergAction(), table);
            }
        }
        if (actions.stream()
                .anyMatch(action -> action instanceof ChangeTableContext || action instanceof RenameContext)) {
            return change(alter, table);
        }
        PartitionBuilder partitions = new PartitionBuilder(terminals, queries.expressions());
        return new Statement.AlterTable(position(alter), table, each(actions, partitions::action));
    }

    private Statement change(AlterTableContext alter, Name table) {
        if (alter.alterAction().size() == 1 && alter.alterAction(0) instanceof RenameContext rename) {
            return new Statement.RenameTable(position(alter), table, optional(rename.old), identifier(rename.fresh));
        }
        List<TableChange> changes = new ArrayList<>();
        for (AlterActionContext action : alter.alterAction()) {
            if (!(action instanceof ChangeTableContext change)) {
                throw SyntaxErrors.error(
                        "This change conflicts with the others in its ALTER TABLE",
                        position(action),
                        "Give it a statement of its own.");
            }
            changes.addAll(visit(change.tableChange()));
        }
        return new Statement.ChangeTable(position(alter), table, changes);
    }

    Statement createIndex(CreateIndexContext create) {
        IndexDefinition index = new IndexDefinition(
                position(create.identifier()),
                Terminals.word(create.identifier()),
                create.ifNotExists() != null,
                identifiers(create.identifierList()),
                create.WORD() == null ? null : Terminals.upper(create.WORD().getSymbol()),
                terminals.properties(create.properties()),
                terminals.comment(create.comment()));
        return new Statement.ChangeTable(
                position(create), name(create.tableName()), List.of(new TableChange.AddIndex(index)));
    }

    static Statement buildIndex(BuildIndexContext build) {
        return new Statement.BuildIndex(
                position(build),
                optional(build.identifier()),
                name(build.tableName()),
                Terminals.partitionNames(build.partitionNames()));
    }

    Statement drop(DropFromTableContext drop) {
        Identifier name = identifier(drop.identifier());
        boolean ifExists = drop.ifExists() != null;
        TableChange change = drop.INDEX() != null
                ? new TableChange.DropIndex(name, ifExists)
                : new TableChange.DropRollup(name, ifExists);
        return new Statement.ChangeTable(position(drop), name(drop.tableName()), List.of(change));
    }

    Statement createView(CreateMaterializedViewContext create) {
        Query query = queries.query(create.query());
        if (!(query.body() instanceof QueryBody.Select select && select.from() instanceof Relation.Table table)
                || Trees.findAllRuleNodes(create.query(), TarnSqlParser.RULE_query)
                                .size()
                        > 1) {
            throw TarnException.unsupported(
                    "A materialized view of anything but one table, such as a join or a subquery,",
                    query.position(),
                    "Use CREATE TABLE ... AS, or a view.");
        }
        refuseProperties(create.properties());
        SelectContext text = (SelectContext) Trees.findAllRuleNodes(create.query(), TarnSqlParser.RULE_select)
                .iterator()
                .next();
        String filter = text.where == null ? "" : Terminals.source(text.where);
        TableChange change = new TableChange.AddView(
                identifier(create.identifier()), create.ifNotExists() != null, query, filter, terminals.mode());
        return new Statement.ChangeTable(position(create), table.name(), List.of(change));
    }

    @Override
    public List<TableChange> visitAddColumns(AddColumnsContext add) {
        Map<String, String> mappings = new LinkedHashMap<>(terminals.properties(add.properties()));
        mappings.keySet().removeIf(name -> !name.startsWith("sequence_mapping."));
        refuseProperties(add.properties(), mappings.keySet());
        Place place = place(add.columnPlace(), add.target);
        List<TableChange> changes = new ArrayList<>();
        add.columnDefinition().forEach(column -> changes.add(new TableChange.AddColumn(tables.column(column), place)));
        if (!mappings.isEmpty()) {
            changes.add(new TableChange.MapSequences(position(add.properties()), mappings));
        }
        return changes;
    }

    @Override
    public List<TableChange> visitEnableFeature(EnableFeatureContext enable) {
        return List.of(new TableChange.EnableFeature(
                position(enable.string()),
                terminals.string(enable.string()),
                terminals.properties(enable.properties())));
    }

    @Override
    public List<TableChange> visitDistribute(DistributeContext distribute) {
        return List.of(new TableChange.Distribute(
                Objects.requireNonNull(PartitionBuilder.distribution(distribute.distribution()))));
    }

    @Override
    public List<TableChange> visitDropColumn(DropColumnContext drop) {
        refuseProperties(drop.properties());
        return List.of(new TableChange.DropColumn(identifier(drop.identifier(0)), optional(drop.target)));
    }

    @Override
    public List<TableChange> visitSetComment(SetCommentContext set) {
        return List.of(new TableChange.SetComment(optional(set.identifier()), terminals.comment(set.comment())));
    }

    @Override
    public List<TableChange> visitModifyColumn(ModifyColumnContext modify) {
        refuseProperties(modify.properties());
        return List.of(new TableChange.ModifyColumn(
                tables.column(modify.columnDefinition()), place(modify.columnPlace(), modify.target)));
    }

    @Override
    public List<TableChange> visitOrderColumns(OrderColumnsContext order) {
        refuseProperties(order.properties());
        return List.of(new TableChange.OrderColumns(identifiers(order.identifierList()), optional(order.target)));
    }

    @Override
    public List<TableChange> visitRenamePart(RenamePartContext rename) {
        Identifier old = identifier(rename.identifier(0));
        Identifier fresh = identifier(rename.identifier(1));
        return List.of(
                rename.COLUMN() != null
                        ? new TableChange.RenameColumn(old, fresh)
                        : new TableChange.RenameRollup(old, fresh));
    }

    @Override
    public List<TableChange> visitSetProperties(SetPropertiesContext set) {
        return List.of(new TableChange.SetProperties(
                position(set), terminals.properties(Terminals.entries(set.propertyList()))));
    }

    @Override
    public List<TableChange> visitAddIndex(AddIndexContext add) {
        return List.of(new TableChange.AddIndex(tables.index(add.indexDefinition())));
    }

    @Override
    public List<TableChange> visitDropIndex(DropIndexContext drop) {
        return List.of(new TableChange.DropIndex(identifier(drop.identifier()), drop.ifExists() != null));
    }

    @Override
    public List<TableChange> visitAddRollups(AddRollupsContext add) {
        return each(add.rollup(), rollup -> new TableChange.AddRollup(tables.rollup(rollup), optional(rollup.origin)));
    }

    @Override
    public List<TableChange> visitDropRollups(DropRollupsContext drop) {
        return each(drop.identifier(), name -> new TableChange.DropRollup(identifier(name), false));
    }

    private static Place place(@Nullable ColumnPlaceContext place, @Nullable IdentifierContext rollup) {
        return new Place(
                place != null && place.FIRST() != null,
                place == null ? null : optional(place.identifier()),
                optional(rollup));
    }

    private static @Nullable Identifier optional(@Nullable IdentifierContext name) {
        return name == null ? null : identifier(name);
    }

    /** Doris's "timeout" bounds a job in the background. Here the statement itself does the work. */
    private void refuseProperties(@Nullable PropertiesContext clause) {
        refuseProperties(clause, Set.of());
    }

    private void refuseProperties(@Nullable PropertiesContext clause, Set<String> taken) {
        for (String name : terminals.properties(clause).keySet()) {
            if (!name.equals("timeout") && !taken.contains(name)) {
                throw TarnException.unsupported(
                        "The property '" + name + "' in this place",
                        position(Objects.requireNonNull(clause)),
                        "Set it with ALTER TABLE ... SET.");
            }
        }
    }
}
