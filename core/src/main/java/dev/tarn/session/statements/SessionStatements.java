package dev.tarn.session.statements;

import dev.tarn.query.plan.Scalar;
import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.session.variables.Variables;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** USE, SET and SHOW VARIABLES. */
final class SessionStatements {
    private SessionStatements() {}

    static Result use(Statement.Use use, StatementContext context) {
        context.session().activity().use(Schemas.databaseName(use.database(), context));
        return Result.ok();
    }

    /** All the values are checked before any is set. */
    static Result set(Statement.SetVariables set, StatementContext context) {
        Variables variables = context.session().variables();
        Map<String, @Nullable String> globals = new LinkedHashMap<>();
        List<Runnable> changes = new ArrayList<>();
        for (Statement.Assignment assignment : set.assignments()) {
            Expression.Variable target = assignment.variable();
            if (target.scope() == Expression.Variable.Scope.USER) {
                Scalar.Constant value = context.planner().evaluate(assignment.value());
                changes.add(() -> variables.setUser(target.name(), value));
                continue;
            }
            SystemVariable<?> variable = SystemVariable.named(target.name(), target.position());
            boolean global = target.scope() == Expression.Variable.Scope.GLOBAL;
            variable.checkSettable(global, target.position());
            String text = assignment.value() instanceof Expression.Default
                    ? (global ? null : context.snapshot().variables().get(variable.name()))
                    : variable.check(
                            context.planner().evaluate(assignment.value()),
                            assignment.value().position());
            if (global) {
                globals.put(variable.name(), text);
            }
            // As in Doris, a global value holds for the session that sets it too.
            changes.add(() -> variables.set(variable, text));
        }
        if (!globals.isEmpty()) {
            context.catalog().commit(change -> globals.forEach(change::setVariable));
        }
        changes.forEach(Runnable::run);
        return Result.ok();
    }

    static Result showVariables(Statement.ShowVariables show, StatementContext context) {
        return variables(show.global(), "Variable_name Value Default_Value Changed", context)
                .show(show.filter(), context);
    }

    /** Spaces part the names of the four columns. */
    static SystemTable<?> variables(boolean global, String columns, StatementContext context) {
        String[] names = columns.split(" ", -1);
        Function<SystemVariable<?>, String> value = variable -> context.session()
                .variables()
                .text(variable, global, context.snapshot().variables());
        Listing<Map.Entry<String, SystemVariable<?>>> listing = new Listing<Map.Entry<String, SystemVariable<?>>>()
                .text(names[0], Map.Entry::getKey)
                .text(names[1], named -> value.apply(named.getValue()))
                .text(names[2], named -> named.getValue().defaultText())
                .text(
                        names[3],
                        named -> value.apply(named.getValue())
                                        .equals(named.getValue().defaultText())
                                ? "0"
                                : "1");
        return new SystemTable<>(listing, () -> List.copyOf(SystemVariable.all().entrySet()));
    }
}
