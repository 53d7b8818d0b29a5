package dev.tarn.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses that narrow and order the result of SHOW. */
public record ShowFilter(@Nullable String like, @Nullable Expression where, List<SortItem> orderBy, Limit limit) {
    public static final ShowFilter NONE = new ShowFilter(null, null, List.of(), Limit.NONE);
}
