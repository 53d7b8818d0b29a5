package dev.tarn.session.statements;

import dev.tarn.engine.Callbacks;
import dev.tarn.formats.RowSource;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.types.Field;
import dev.tarn.types.Position;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Applies the LIKE, WHERE, ORDER BY and LIMIT of a SHOW statement. */
final class Listings {
    private static final Pattern LIKE_TOKEN = Pattern.compile("\\\\?.", Pattern.DOTALL);

    private Listings() {}

    static Result filter(
            List<Field> fields, List<? extends List<?>> rows, ShowFilter filter, StatementContext context) {
        String like = filter.like();
        List<? extends List<?>> matching = like == null
                ? rows
                : rows.stream().filter(firstColumnLike(like)).toList();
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

    private static Predicate<List<?>> firstColumnLike(String like) {
        // Each run between two % is matched once, at its first place, so that no pattern can take long.
        StringBuilder regex = new StringBuilder("(?>");
        LIKE_TOKEN
                .matcher(like)
                .results()
                .map(token -> token.group())
                .forEach(token -> regex.append(
                        switch (token) {
                            case "%" -> ")(?>.*?";
                            case "_" -> ".";
                            default ->
                                Pattern.quote(
                                        token.length() > 1 && token.startsWith("\\") ? token.substring(1) : token);
                        }));
        Pattern pattern =
                Pattern.compile(regex + "\\z)", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
        return row -> pattern.matcher(String.valueOf(row.get(0))).matches();
    }
}
