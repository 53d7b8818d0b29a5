package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.AssignmentContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ScopeContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SetItemContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SetVariablesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TransactionModeContext;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Expression.Variable;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds SET. NAMES, CHARSET and TRANSACTION become assignments to the variables that they stand for. */
final class SetBuilder {
    private final ExpressionBuilder expressions;
    private final List<Statement.Assignment> assignments = new ArrayList<>();

    SetBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    Statement build(SetVariablesContext set) {
        for (SetItemContext item : set.setItem()) {
            if (item.assignment() != null) {
                assignment(item.assignment());
            } else if (item.charset != null) {
                characterSet(item);
            } else {
                item.transactionMode().forEach(mode -> transaction(item.scope(), mode));
            }
        }
        return new Statement.SetVariables(position(set), List.copyOf(assignments));
    }

    private void assignment(AssignmentContext assignment) {
        Variable variable = assignment.variable() != null
                ? ExpressionBuilder.variable(assignment.variable())
                : new Variable(
                        position(assignment), scope(assignment.scope()), Terminals.word(assignment.identifier()));
        if (assignment.word != null) {
            add(variable, LiteralBuilder.text(position(assignment.word), assignment.word.getText()));
            return;
        }
        Expression value = expressions.expression(assignment.expression());
        boolean bareWord = variable.scope() != Variable.Scope.USER
                && value instanceof Expression.Column column
                && column.parts().size() == 1;
        add(variable, bareWord ? word(assignment.expression()) : value);
    }

    private void characterSet(SetItemContext item) {
        for (String use : List.of("client", "connection", "results")) {
            add(new Variable(position(item), Variable.Scope.SESSION, "character_set_" + use), word(item.charset));
        }
        if (item.collation != null) {
            add(new Variable(position(item), Variable.Scope.SESSION, "collation_connection"), word(item.collation));
        }
    }

    private void transaction(@Nullable ScopeContext scope, TransactionModeContext mode) {
        Position position = position(mode);
        if (mode.ISOLATION() != null) {
            String level = String.join("-", Terminals.each(mode.identifier(), Terminals::word));
            add(new Variable(position, scope(scope), "transaction_isolation"), LiteralBuilder.text(position, level));
        } else if (scope != null) {
            add(
                    new Variable(position, scope(scope), "transaction_read_only"),
                    LiteralBuilder.text(position, Boolean.toString(mode.ONLY() != null)));
        } else if (mode.ONLY() != null) {
            throw TarnException.unsupported(
                    "READ ONLY for the next transaction alone", position, "Write SET SESSION TRANSACTION READ ONLY.");
        }
    }

    private void add(Variable variable, Expression value) {
        assignments.add(new Statement.Assignment(variable, value));
    }

    private static Expression word(ParserRuleContext word) {
        return word.start.getType() == TarnSqlParser.DEFAULT
                ? new Expression.Default(position(word))
                : LiteralBuilder.text(position(word), Terminals.unquote(word.getText()));
    }

    private static Variable.Scope scope(@Nullable ScopeContext scope) {
        return scope != null && scope.GLOBAL() != null ? Variable.Scope.GLOBAL : Variable.Scope.SESSION;
    }
}
