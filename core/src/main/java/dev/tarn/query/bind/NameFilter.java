package dev.tarn.query.bind;

import dev.tarn.syntax.tree.Expression;
import dev.tarn.types.LikeMatcher;
import dev.tarn.types.Names;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the WHERE over a lone system table says about names, so that a tool that asks about one table does not load them
 * all. It only chooses what to gather: the whole condition still runs.
 */
public record NameFilter(String alias, @Nullable Expression where) {
    public static final NameFilter NONE = new NameFilter("", null);

    /** True for every value of the column that can meet the condition. */
    public Predicate<String> on(String column) {
        return on(column, where);
    }

    private Predicate<String> on(String column, @Nullable Expression condition) {
        if (!(condition instanceof Expression.Call call)) {
            return name -> true;
        }
        List<Expression> operands = call.arguments();
        if (call.function().equals("and")) {
            List<Predicate<String>> parts =
                    operands.stream().map(part -> on(column, part)).toList();
            return name -> parts.stream().allMatch(part -> part.test(name));
        }
        if (operands.size() == 2
                && operands.get(0) instanceof Expression.Column named
                && isOwn(named, column)
                && operands.get(1) instanceof Expression.Literal literal
                && literal.value() instanceof String text) {
            if (call.function().equals("=")) {
                return text::equals;
            }
            if (call.function().equals("like") && !text.replace("\\_", "").contains("\\")) {
                return new LikeMatcher(text);
            }
        }
        return name -> true;
    }

    /** Another qualifier belongs to an enclosing query. */
    private boolean isOwn(Expression.Column named, String column) {
        List<String> parts = named.parts();
        return Names.same(named.name(), column)
                && (parts.size() == 1 || (parts.size() == 2 && Names.same(parts.get(0), alias)));
    }
}
