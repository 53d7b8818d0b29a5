package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.identifiers;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.ColumnDefinitionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ColumnValueContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ExpressionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IndexDefinitionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.KeysContext;
import dev.tarn.syntax.grammar.TarnSqlParser.LakeClausesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PartitioningContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RollupContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableClausesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableElementContext;
import dev.tarn.syntax.tree.ColumnDefinition;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.IndexDefinition;
import dev.tarn.syntax.tree.LakeClauses;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.Trees;

/** Builds the three forms of CREATE TABLE. */
final class TableBuilder {
    private static final List<String> AGGREGATIONS = List.of(
            "SUM",
            "MIN",
            "MAX",
            "REPLACE",
            "REPLACE_IF_NOT_NULL",
            "HLL_UNION",
            "BITMAP_UNION",
            "QUANTILE_UNION",
            "GENERIC");
    private static final List<String> DEFAULT_FUNCTIONS =
            List.of("CURRENT_TIMESTAMP", "CURRENT_DATE", "PI", "E", "BITMAP_EMPTY");

    private final Terminals terminals;
    private final QueryBuilder queries;
    private final LiteralBuilder literals;
    private final PartitionBuilder partitions;

    TableBuilder(Terminals terminals, QueryBuilder queries) {
        this.terminals = terminals;
        this.queries = queries;
        literals = new LiteralBuilder(terminals);
        partitions = new PartitionBuilder(terminals, queries.expressions());
    }

    Statement create(CreateTableContext create) {
        Position position = position(create);
        Name name = Terminals.name(create.tableName(0));
        boolean ifNotExists = create.ifNotExists() != null;
        if (create.REPLACE() != null) {
            checkReplace(create);
        }
        if (create.LIKE() != null) {
            return new Statement.CreateTableLike(
                    position,
                    name,
                    ifNotExists,
                    create.EXTERNAL() != null,
                    create.TEMPORARY() != null,
                    Terminals.name(create.tableName(1)),
                    create.ROLLUP() != null,
                    identifiers(create.rollupNames));
        }
        LakeClauses lake = lakeClauses(create);
        List<TableElementContext> elements = create.tableElement();
        if (create.query() == null) {
            // Another engine's table may take its columns from elsewhere.
            if (create.tableClauses().engine == null
                    || Names.same(create.tableClauses().engine.getText(), "olap")) {
                requireColumns(create, name, lake);
            }
            return new Statement.CreateTable(
                    position,
                    name,
                    ifNotExists,
                    elements.stream()
                            .map(TableElementContext::columnDefinition)
                            .filter(Objects::nonNull)
                            .map(this::column)
                            .toList(),
                    elements.stream()
                            .map(TableElementContext::indexDefinition)
                            .filter(Objects::nonNull)
                            .map(this::index)
                            .toList(),
                    clauses(create),
                    lake);
        }
        if (!elements.isEmpty()) {
            throw TarnException.unsupported(
                    "Defining columns in CREATE TABLE … AS",
                    position(elements.get(0)),
                    "List only their names, and cast them in the query.");
        }
        return new Statement.CreateTableAs(
                position,
                name,
                create.REPLACE() != null,
                ifNotExists,
                identifiers(create.fields),
                clauses(create),
                lake,
                queries.query(create.query()));
    }

    private static void checkReplace(CreateTableContext create) {
        if (create.query() == null) {
            throw TarnException.unsupported(
                    "CREATE OR REPLACE TABLE without a query", position(create), "Drop the table first.");
        }
        if (create.ifNotExists() != null) {
            throw SyntaxErrors.error(
                    "OR REPLACE and IF NOT EXISTS contradict each other",
                    position(create.ifNotExists()),
                    "Keep one of them.");
        }
    }

    private static void requireColumns(CreateTableContext create, Name name, LakeClauses lake) {
        // Only a longer name can lie in a catalog of files.
        if (name.parts().size() == 1 && !lake.written().isEmpty()) {
            String clause = lake.written().get(0);
            String fix = switch (clause) {
                case "PARTITION BY" ->
                    "For a table of the warehouse, write PARTITION BY RANGE (…) (…) or PARTITION BY LIST (…) (…).";
                case "DISTRIBUTE BY" -> "For a table of the warehouse, write DISTRIBUTED BY HASH (…).";
                default -> "It describes exported files, so add AS and a query.";
            };
            throw TarnException.unsupported("Dremio's " + clause + " without a query", position(create), fix);
        }
        if (create.tableElement().isEmpty()) {
            throw SyntaxErrors.error(
                    "CREATE TABLE needs columns with types, or a query",
                    position(create),
                    "Write them like (id INT, name STRING), or add AS and a query.");
        }
    }

    ColumnDefinition column(ColumnDefinitionContext column) {
        Long autoIncrement = null;
        if (column.AUTO_INCREMENT() != null) {
            autoIncrement = column.firstValue == null ? 1 : Terminals.count(column.firstValue);
        }
        return new ColumnDefinition(
                position(column),
                Terminals.word(column.identifier()),
                TypeBuilder.type(column.type()),
                column.KEY() != null,
                column.aggregation == null ? null : oneOf(column.aggregation, "aggregation type", AGGREGATIONS),
                column.generated == null ? null : generated(column.generated),
                column.NULL() == null ? null : column.NOT() == null,
                autoIncrement,
                column.defaultValue == null ? null : columnValue(column.defaultValue),
                column.onUpdate == null ? null : onUpdate(column.onUpdate),
                terminals.comment(column.comment()));
    }

    private ColumnDefinition.Generated generated(ExpressionContext value) {
        boolean hasLambda = Trees.findAllRuleNodes(value, TarnSqlParser.RULE_expression).stream()
                .anyMatch(part -> ((ExpressionContext) part).body != null);
        if (hasLambda
                || !Trees.findAllRuleNodes(value, TarnSqlParser.RULE_query).isEmpty()) {
            throw TarnException.unsupported(
                    "A subquery or a lambda in a generated column", position(value), "Compute it in a view.");
        }
        return new ColumnDefinition.Generated(
                Objects.requireNonNull(queries.expressions().optional(value)), Terminals.source(value));
    }

    private Expression onUpdate(ColumnValueContext value) {
        oneOf(value.start, "value for ON UPDATE", List.of("CURRENT_TIMESTAMP"));
        return columnValue(value);
    }

    private Expression columnValue(ColumnValueContext value) {
        if (value.function == null) {
            return value.literal() != null ? literals.literal(value.literal()) : literals.literal(value.start);
        }
        List<Expression> precision = value.INTEGER() == null
                ? List.of()
                : List.of(literals.literal(value.INTEGER().getSymbol()));
        return new Expression.Call(
                position(value), Names.fold(oneOf(value.function, "default function", DEFAULT_FUNCTIONS)), precision);
    }

    private static String oneOf(Token token, String role, List<String> known) {
        String word = Terminals.upper(token);
        if (known.contains(word)) {
            return word;
        }
        if (word.equals("UNSIGNED")) {
            throw TarnException.unsupported("UNSIGNED", position(token), "Use the next wider integer type.");
        }
        throw SyntaxErrors.error(
                "Syntax error at '" + token.getText() + "', which is no " + role,
                position(token),
                Spelling.suggest(word, known, "The choices are " + String.join(", ", known) + "."));
    }

    IndexDefinition index(IndexDefinitionContext index) {
        return new IndexDefinition(
                position(index),
                Terminals.word(index.identifier()),
                index.ifNotExists() != null,
                identifiers(index.identifierList()),
                index.WORD() == null ? null : Terminals.upper(index.WORD().getSymbol()),
                terminals.properties(index.properties()),
                terminals.comment(index.comment()));
    }

    private TableClauses clauses(CreateTableContext create) {
        TableClausesContext clauses = create.tableClauses();
        PartitioningContext partitioning = clauses.partitioning();
        return new TableClauses(
                create.EXTERNAL() != null,
                create.TEMPORARY() != null,
                clauses.engine == null ? null : Terminals.identifier(clauses.engine),
                clauses.keys() == null ? null : keys(clauses.keys()),
                clauses.comment() == null ? null : terminals.comment(clauses.comment()),
                partitioning == null || PartitionBuilder.isDremios(partitioning)
                        ? null
                        : partitions.partitioning(partitioning),
                PartitionBuilder.distribution(clauses.distribution()),
                each(clauses.rollup(), this::rollupOfNewTable),
                terminals.properties(clauses.own),
                terminals.properties(clauses.broker));
    }

    private static TableClauses.Keys keys(KeysContext keys) {
        return new TableClauses.Keys(
                position(keys),
                TableClauses.Keys.Model.valueOf(Terminals.upper(keys.model)),
                identifiers(keys.columns),
                identifiers(keys.cluster));
    }

    private TableClauses.Rollup rollupOfNewTable(RollupContext rollup) {
        if (rollup.origin != null) {
            throw TarnException.unsupported("FROM in a ROLLUP clause", position(rollup.origin), "Remove it.");
        }
        return rollup(rollup);
    }

    TableClauses.Rollup rollup(RollupContext rollup) {
        return new TableClauses.Rollup(
                position(rollup),
                Terminals.word(rollup.identifier(0)),
                identifiers(rollup.columns),
                identifiers(rollup.duplicateKeys),
                terminals.properties(rollup.properties()));
    }

    private LakeClauses lakeClauses(CreateTableContext create) {
        PartitioningContext partitioning = create.tableClauses().partitioning();
        LakeClausesContext clauses = create.lakeClauses();
        LakeClauses.Routing routing = null;
        List<Expression> partitionBy = List.of();
        if (partitioning != null && PartitionBuilder.isDremios(partitioning)) {
            routing = partitioning.routing == null
                    ? null
                    : LakeClauses.Routing.valueOf(Terminals.upper(partitioning.routing));
            partitionBy = partitions.keys(partitioning);
        }
        return new LakeClauses(
                RecoveryBuilder.version(create.version(), terminals),
                routing,
                partitionBy,
                identifiers(clauses.distribute),
                identifiers(clauses.sort),
                identifiers(clauses.cluster),
                terminals.properties(Terminals.entries(clauses.propertyList())),
                terminals.optionalString(clauses.string()),
                queries.expressions().arguments(clauses.arguments()),
                clauses.SINGLE() != null);
    }
}
