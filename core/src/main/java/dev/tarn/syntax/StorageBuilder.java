package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlParser.ChangeBackendsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ChangeTierContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ModifyGroupContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ModifyPartitionsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertyListContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RepairReplicasContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowDataContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowFilterContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowReplicasContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowTiersContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableNameContext;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.syntax.tree.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the statements about backends, replicas, resources and storage policies. */
final class StorageBuilder extends TarnSqlBaseVisitor<Statement> {
    private final Terminals terminals;
    private final Function<ShowFilterContext, ShowFilter> filters;

    StorageBuilder(Terminals terminals, Function<ShowFilterContext, ShowFilter> filters) {
        this.terminals = terminals;
        this.filters = filters;
    }

    @Override
    public Statement visitChangeBackends(ChangeBackendsContext change) {
        return new Statement.ChangeBackends(
                position(change),
                Statement.ChangeBackends.Verb.valueOf(Terminals.upper(change.verb)),
                Terminals.each(
                        change.constant(), backend -> new Identifier(position(backend), terminals.text(backend))),
                properties(change.propertyList()));
    }

    @Override
    public Statement visitChangeTier(ChangeTierContext change) {
        return new Statement.ChangeTier(
                position(change),
                Statement.ChangeTier.Verb.valueOf(Terminals.upper(change.verb)),
                change.POLICY() != null,
                change.identifier() == null
                        ? new Identifier(
                                position(change.STRING().getSymbol()),
                                terminals.string(change.STRING().getSymbol()))
                        : Terminals.identifier(change.identifier()),
                change.ifExists() != null || change.ifNotExists() != null,
                properties(change.propertyList()));
    }

    @Override
    public Statement visitShowTiers(ShowTiersContext show) {
        return new Statement.ShowTiers(position(show), show.POLICY() != null, filters.apply(show.showFilter()));
    }

    @Override
    public Statement visitModifyPartitions(ModifyPartitionsContext modify) {
        return new Statement.ModifyPartitions(
                position(modify),
                Terminals.name(modify.tableName()),
                modify.identifier() == null
                        ? Terminals.identifiers(modify.identifierList())
                        : List.of(Terminals.identifier(modify.identifier())),
                properties(modify.propertyList()));
    }

    @Override
    public Statement visitModifyGroup(ModifyGroupContext modify) {
        return new Statement.ModifyColocationGroup(
                position(modify), Terminals.name(modify.tableName()), properties(modify.propertyList()));
    }

    @Override
    public Statement visitShowReplicas(ShowReplicasContext show) {
        return new Statement.ShowReplicas(
                position(show),
                show.DISTRIBUTION() != null,
                Terminals.name(show.tableName()),
                Terminals.partitionNames(show.partitionNames()),
                filters.apply(show.showFilter()));
    }

    @Override
    public Statement visitShowData(ShowDataContext show) {
        return new Statement.ShowData(position(show), optional(show.tableName()));
    }

    @Override
    public Statement visitRepairReplicas(RepairReplicasContext repair) {
        return new Statement.RepairReplicas(
                position(repair), optional(repair.tableName()), Terminals.partitionNames(repair.partitionNames()));
    }

    private static @Nullable Name optional(@Nullable TableNameContext table) {
        return table == null ? null : Terminals.name(table);
    }

    private Map<String, String> properties(@Nullable PropertyListContext list) {
        return terminals.properties(Terminals.entries(list));
    }
}
