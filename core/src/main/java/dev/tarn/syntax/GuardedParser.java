package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.PredictionMode;

/** The generated parser, made to stop at the first error, to bound its recursion and to notice Dremio's style. */
final class GuardedParser extends TarnSqlParser {
    static final int MAX_NESTING = 200;

    private final Terminals terminals;
    private final LiteralBuilder literals;
    private final int[] openRules = new int[ruleNames.length];
    private final SyntaxErrors errors = new SyntaxErrors();
    private final int tokenCount;
    private long tokensWithoutTree;
    private boolean dremioStyle;

    GuardedParser(String sql, SqlMode mode, Position start, List<?> values) {
        this(Markers.bind(Tokenizer.tokenize(sql, mode, start), values), mode);
    }

    private GuardedParser(List<CommonToken> tokens, SqlMode mode) {
        super(new CommonTokenStream(new ListTokenSource(tokens)));
        tokenCount = tokens.size();
        terminals = new Terminals(mode);
        literals = new LiteralBuilder(terminals);
        removeErrorListeners();
        setErrorHandler(errors);
        getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    Terminals terminals() {
        return terminals;
    }

    /** Whether the text read so far holds something that Dremio takes and Doris does not. */
    boolean isDremioStyle() {
        return dremioStyle;
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        // The outermost use of a rule is not nested.
        if (openRules[rule]++ > MAX_NESTING) {
            throw tooDeep();
        }
        TokenBudget.require(
                tokenCount + TokenBudget.TREE_WEIGHT * (_input.index() - tokensWithoutTree), getCurrentToken());
        super.enterRule(context, state, rule);
        // Each part of a name may be a member of the one before.
        if (rule == RULE_identifier
                && context.getParent() instanceof QualifiedNameContext name
                && name.getChildCount() > 2 * MAX_NESTING + 1) {
            throw tooDeep();
        }
        if (rule == RULE_alias) {
            errors.aliasRead(getCurrentToken());
        }
    }

    @Override
    public void exitRule() {
        openRules[_ctx.getRuleIndex()]--;
        dremioStyle |= isDremioOnly(_ctx);
        super.exitRule();
    }

    private TarnException tooDeep() {
        return new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                "The statement nests more than " + MAX_NESTING + " levels deep",
                Terminals.position(getCurrentToken()),
                "Flatten it, or compute the inner parts first.");
    }

    private boolean isDremioOnly(ParserRuleContext context) {
        return switch (context.getRuleIndex()) {
            case RULE_lakeClauses -> context.getChildCount() > 0;
            case RULE_partitioning -> PartitionBuilder.isDremios((PartitioningContext) context);
            case RULE_source -> context instanceof TableCallContext;
            case RULE_identifier ->
                context.start.getType() == DOUBLE_QUOTED
                        && context.getParent() instanceof QualifiedNameContext name
                        && (name.getParent() instanceof TableNameContext
                                || name.getChildCount() > 1
                                || _input.LA(1) == DOT);
            default -> false;
        };
    }

    /** A row of constants gives up its parse tree at once, which halves the memory that a long INSERT takes. */
    @Override
    protected void rowParsed(ValuesRowContext row) {
        List<Expression> values = new ArrayList<>();
        for (RowValueContext value : row.rowValue()) {
            if (value.expression() != null || value.getStop() instanceof Marker) {
                return;
            }
            values.add(literals.rowValue(value));
        }
        row.built = new QueryBody.ValuesRow(Terminals.position(row), List.copyOf(values));
        row.children = null;
        tokensWithoutTree += _input.index() - row.start.getTokenIndex() + 1;
    }
}
