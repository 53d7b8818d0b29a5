package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.identifiers;
import static dev.tarn.syntax.Terminals.name;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.AnalyzeContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AnalyzeOptionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateFunctionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropFunctionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropStatsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.FunctionSignatureContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IdentifierListContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PartitionNamesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RepairTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ScopeContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SetColumnStatsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowColumnStatsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowCreateFunctionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowFunctionsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableNameContext;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/** Builds MSCK, and the statements on statistics and functions. */
final class MetastoreBuilder extends TarnSqlBaseVisitor<Statement> {
    private final Terminals terminals;
    private final ExpressionBuilder expressions;

    MetastoreBuilder(Terminals terminals, ExpressionBuilder expressions) {
        this.terminals = terminals;
        this.expressions = expressions;
    }

    @Override
    public Statement visitRepairTable(RepairTableContext repair) {
        String action = repair.action == null ? "ADD" : Terminals.upper(repair.action);
        if (!List.of("ADD", "DROP", "SYNC").contains(action)) {
            throw SyntaxErrors.error(
                    "Syntax error at '" + action + "'", position(repair), "Write ADD, DROP or SYNC PARTITIONS.");
        }
        return new Statement.RepairTable(
                position(repair), name(repair.tableName()), !action.equals("DROP"), !action.equals("ADD"));
    }

    /** Every analysis is synchronous and reads all rows, which answers whatever sample was asked for. */
    @Override
    public Statement visitAnalyze(AnalyzeContext analyze) {
        for (AnalyzeOptionContext option : analyze.analyzeOption()) {
            if (!option.getText().matches("(?i)sync|full|sample(percent|rows)\\d+")) {
                throw TarnException.unsupported(
                        "ANALYZE WITH " + Terminals.upper(option.start),
                        position(option),
                        "Use WITH SYNC, or no option.");
            }
        }
        if (analyze.properties() != null) {
            throw TarnException.unsupported("PROPERTIES of ANALYZE", position(analyze.properties()), "Remove them.");
        }
        return analyze.DATABASE() != null
                ? new Statement.AnalyzeDatabase(position(analyze), name(analyze.qualifiedName()))
                : new Statement.Analyze(
                        position(analyze),
                        scope(analyze.tableName(), analyze.identifierList(), analyze.partitionNames()));
    }

    @Override
    public Statement visitShowColumnStats(ShowColumnStatsContext show) {
        return new Statement.ShowColumnStats(
                position(show),
                scope(show.tableName(), show.identifierList(), show.partitionNames()),
                show.STAR() != null);
    }

    @Override
    public Statement visitDropStats(DropStatsContext drop) {
        return new Statement.DropStats(
                position(drop), scope(drop.tableName(), drop.identifierList(), drop.partitionNames()));
    }

    @Override
    public Statement visitSetColumnStats(SetColumnStatsContext set) {
        return new Statement.SetColumnStats(
                position(set),
                new Statement.StatisticsScope(
                        name(set.tableName()), List.of(Terminals.identifier(set.identifier())), List.of()),
                terminals.properties(Terminals.entries(set.propertyList())));
    }

    @Override
    public Statement visitCreateFunction(CreateFunctionContext create) {
        Statement.FunctionName function = function(create.functionSignature(), create.scope());
        List<DataType> types = function.types();
        List<Identifier> parameters = each(create.identifier(), Terminals::identifier);
        if (types == null
                || types.size()
                        != parameters.stream()
                                .map(name -> Names.fold(name.text()))
                                .distinct()
                                .count()
                || types.size() != parameters.size()) {
            throw SyntaxErrors.error(
                    "The function's types and parameters do not match",
                    position(create.functionSignature()),
                    "Give each type a name of its own, as in f(INT, INT) WITH PARAMETER (a, b).");
        }
        if (Stream.of(TarnSqlParser.RULE_query, TarnSqlParser.RULE_variable)
                .anyMatch(rule ->
                        !Trees.findAllRuleNodes(create.expression(), rule).isEmpty())) {
            throw TarnException.unsupported(
                    "A subquery or a variable in an alias function",
                    position(create.expression()),
                    "Pass its value as an argument.");
        }
        return new Statement.CreateFunction(
                position(create),
                function,
                create.ifNotExists() != null,
                parameters,
                expressions.expression(create.expression()),
                Terminals.source(create.expression()),
                terminals.mode());
    }

    @Override
    public Statement visitDropFunction(DropFunctionContext drop) {
        return new Statement.DropFunction(
                position(drop), function(drop.functionSignature(), drop.scope()), drop.ifExists() != null);
    }

    @Override
    public Statement visitShowCreateFunction(ShowCreateFunctionContext show) {
        Statement.FunctionName function = function(show.functionSignature(), show.scope());
        Name database = ShowBuilder.database(show.inDatabase());
        Name name = database == null
                ? function.name()
                : new Name(
                        function.name().position(),
                        List.of(database.last(), function.name().last()));
        return new Statement.ShowCreateFunction(
                position(show), new Statement.FunctionName(name, function.global(), function.types()));
    }

    @Override
    public Statement visitShowFunctions(ShowFunctionsContext show) {
        return new Statement.ShowFunctions(
                position(show),
                show.GLOBAL() != null,
                show.FULL() != null,
                show.BUILTIN() != null,
                ShowBuilder.database(show.inDatabase()),
                new ShowBuilder(position(show), terminals, expressions).filter(show.showFilter()));
    }

    private static Statement.FunctionName function(FunctionSignatureContext signature, @Nullable ScopeContext scope) {
        return new Statement.FunctionName(
                name(signature.qualifiedName()),
                scope != null && scope.GLOBAL() != null,
                signature.OPEN() == null ? null : each(signature.type(), TypeBuilder::type));
    }

    private static Statement.StatisticsScope scope(
            TableNameContext table,
            @Nullable IdentifierListContext columns,
            @Nullable PartitionNamesContext partitions) {
        return new Statement.StatisticsScope(name(table), identifiers(columns), Terminals.partitionNames(partitions));
    }
}
