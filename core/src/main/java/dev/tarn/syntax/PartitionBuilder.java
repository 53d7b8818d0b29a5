package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser.AddPartitionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AlterActionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.BoundContext;
import dev.tarn.syntax.grammar.TarnSqlParser.BoundsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DistributionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropPartitionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ListEntryContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PartitionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PartitionKeyContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PartitioningContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertiesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertyContext;
import dev.tarn.syntax.tree.AlterAction;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.PartitionSpec;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.syntax.tree.TableClauses.Partitioning;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the clauses that divide a table: partitions and buckets. */
final class PartitionBuilder {
    private final Terminals terminals;
    private final ExpressionBuilder expressions;

    PartitionBuilder(Terminals terminals, ExpressionBuilder expressions) {
        this.terminals = terminals;
        this.expressions = expressions;
    }

    static boolean isDremios(PartitioningContext clause) {
        return clause.AUTO() == null && clause.kind == null && clause.partitionList() == null;
    }

    Partitioning partitioning(PartitioningContext clause) {
        if (clause.routing != null) {
            throw SyntaxErrors.error(
                    Terminals.upper(clause.routing) + " cannot stand before RANGE or LIST partitions",
                    position(clause),
                    "For hashed buckets, use DISTRIBUTED BY HASH.");
        }
        List<Expression> keys = keys(clause);
        boolean computed = keys.stream().anyMatch(key -> key instanceof Expression.Call);
        boolean range = clause.kind == null ? computed : clause.RANGE() != null;
        List<PartitionSpec> partitions = clause.partitionList() == null
                ? List.of()
                : each(clause.partitionList().partition(), partition -> partition(partition, null));
        // As in Doris, ranges over a function are automatic even without the word AUTO.
        return new Partitioning(
                position(clause),
                clause.AUTO() != null || (range && computed),
                range ? Partitioning.Kind.RANGE : Partitioning.Kind.LIST,
                keys,
                partitions);
    }

    List<Expression> keys(PartitioningContext clause) {
        return each(clause.partitionKey(), this::key);
    }

    private Expression key(PartitionKeyContext key) {
        String name = Terminals.word(key.identifier());
        return key.expressions() == null
                ? new Expression.Column(position(key), List.of(name), false)
                : new Expression.Call(position(key), Names.fold(name), expressions.expressions(key.expressions()));
    }

    PartitionSpec partition(PartitionContext partition, @Nullable PropertiesContext trailing) {
        Position position = position(partition);
        List<PropertyContext> entries = new ArrayList<>(Terminals.entries(partition.propertyList()));
        entries.addAll(Terminals.entries(trailing));
        Map<String, String> properties = terminals.properties(entries);
        if (partition.step != null) {
            String unit = partition.unit == null ? null : Terminals.upper(partition.unit);
            return new PartitionSpec.Stepped(
                    position,
                    values(partition.lower),
                    values(partition.upper),
                    Terminals.count(partition.step),
                    unit,
                    properties);
        }
        String name = Terminals.word(partition.identifier());
        boolean ifNotExists = partition.ifNotExists() != null;
        if (partition.lower != null) {
            return new PartitionSpec.Fixed(
                    position, name, ifNotExists, values(partition.lower), values(partition.upper), properties);
        }
        if (partition.LESS() != null) {
            List<PartitionSpec.Value> upper =
                    partition.upper != null ? values(partition.upper) : List.of(maxValue(partition.MAXVALUE()));
            return new PartitionSpec.LessThan(position, name, ifNotExists, upper, properties);
        }
        return new PartitionSpec.In(position, name, ifNotExists, each(partition.listEntry(), this::tuple), properties);
    }

    /** ADD PARTITION or DROP PARTITION. */
    AlterAction action(AlterActionContext action) {
        if (action instanceof AddPartitionContext add) {
            return new AlterAction.AddPartition(
                    position(add),
                    partition(add.partition(), add.properties()),
                    distribution(add.distribution()),
                    add.TEMPORARY() != null);
        }
        DropPartitionContext drop = (DropPartitionContext) action;
        return new AlterAction.DropPartition(
                position(drop),
                Terminals.identifier(drop.identifier()),
                drop.ifExists() != null,
                drop.FORCE() != null,
                drop.TEMPORARY() != null);
    }

    private List<PartitionSpec.Value> tuple(ListEntryContext entry) {
        return entry.bounds() != null ? values(entry.bounds()) : List.of(value(entry.bound()));
    }

    private List<PartitionSpec.Value> values(BoundsContext bounds) {
        return each(bounds.bound(), this::value);
    }

    private PartitionSpec.Value value(BoundContext bound) {
        if (bound.MAXVALUE() != null) {
            return maxValue(bound.MAXVALUE());
        }
        return new PartitionSpec.Value(
                position(bound), bound.constant().NULL() != null ? null : terminals.text(bound.constant()), false);
    }

    private static PartitionSpec.Value maxValue(TerminalNode keyword) {
        return new PartitionSpec.Value(position(keyword.getSymbol()), null, true);
    }

    static TableClauses.@Nullable Distribution distribution(@Nullable DistributionContext clause) {
        if (clause == null) {
            return null;
        }
        Integer buckets = clause.INTEGER() == null
                ? null
                : Terminals.smallCount(clause.INTEGER().getSymbol());
        return new TableClauses.Distribution(
                position(clause), Terminals.identifiers(clause.identifierList()), buckets, clause.AUTO() != null);
    }
}
