package dev.tarn.query.render;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Plan;
import dev.tarn.types.ErrorCode;
import java.util.List;
import java.util.stream.Collectors;

/** The engine sets no limit to recursion, so each row carries the number of its round. */
final class RecursionSql {
    private RecursionSql() {}

    static String of(Plan.Recursion recursion, String table, String first, String step) {
        List<String> columns = recursion.previous().plan().outputs().stream()
                .map(SelectBlock::name)
                .toList();
        String names = String.join(", ", columns);
        String tooDeep = EngineSql.failure(
                ErrorCode.LIMIT_EXCEEDED,
                EngineSql.text("'" + recursion.previous().name() + "' still gives rows after " + recursion.mostRounds()
                        + " rounds"),
                "End it with a condition, or raise cte_max_recursion_depth.");
        // The round would make every row differ, so UNION's duplicates are found by key instead.
        String key = recursion.all() ? "" : " USING KEY (" + names + ")";
        String unseen = recursion.all()
                ? ""
                : columns.stream()
                        .map(column -> "seen." + column + " IS NOT DISTINCT FROM fresh." + column)
                        .collect(Collectors.joining(" AND ", " ANTI JOIN recurring." + table + " AS seen ON ", ""));
        // The last condition keeps the engine from dropping the round, and its check, as unused.
        return "WITH RECURSIVE " + table + "(" + names + ", round)" + key + " AS (SELECT *, CAST(0 AS BIGINT) FROM ("
                + first
                + ") UNION ALL SELECT fresh.*, CASE WHEN done < " + recursion.mostRounds() + " THEN done + 1 ELSE "
                + tooDeep + " END FROM (" + step + ") AS fresh(" + names + ")" + unseen
                + " JOIN (SELECT max(round) AS done FROM " + table + ") ON true) SELECT " + names + " FROM " + table
                + " WHERE round >= 0";
    }
}
