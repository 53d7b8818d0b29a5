package dev.tarn.session.statements;

import dev.tarn.engine.Callbacks;
import dev.tarn.formats.RowSource;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.types.Field;
import dev.tarn.types.LikeMatcher;
import dev.tarn.types.Position;
import java.util.List;
import java.util.function.Predicate;

/** Applies the LIKE, WHERE, ORDER BY and LIMIT of a SHOW statement. */
final class Listings {
    private Listings() {}

    static Result filter(
            List<Field> fields, List<? extends List<?>> rows, ShowFilter filter, StatementContext context) {
        return filter(fields, rows, filter, 0, context);
    }

    static Result filter(
            List<Field> fields,
            List<? extends List<?>> rows,
            ShowFilter filter,
            int likeColumn,
            StatementContext context) {
        String like = filter.like();
        List<? extends List<?>> matching = like == null
                ? rows
                : rows.stream().filter(columnLike(likeColumn, like)).toList();
        if (filter.where() == null && filter.orderBy().isEmpty()) {
            Long count = filter.limit().count();
            return Result.of(
                    fields,
                    matching.stream()
                            .skip(filter.limit().offset())
                            .limit(count == null ? Long.MAX_VALUE : count)
                            .toList());
        }
        try (Callbacks callbacks = context.engine().callbacks()) {
            RowSource all = RowSource.of(fields, matching, callbacks);
            return Result.of(
                    fields,
                    context.planner().filter(all, filter, new Position(1, 1)).toList());
        }
    }

    private static Predicate<List<?>> columnLike(int column, String like) {
        LikeMatcher matcher = new LikeMatcher(like);
        return row -> matcher.test(String.valueOf(row.get(column)));
    }
}
