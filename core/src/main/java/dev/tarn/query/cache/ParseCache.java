package dev.tarn.query.cache;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;

/** The trees of recent queries, by their text. */
public final class ParseCache {
    private static final int LONGEST_TEXT = 16_384;

    private static final int MOST_CHARACTERS = 256 * 1024;

    private record Text(String sql, SqlMode mode, Position start) {}

    private final Cache<Text, Statement> trees = CacheBuilder.newBuilder()
            .maximumWeight(MOST_CHARACTERS)
            .<Text, Statement>weigher((text, tree) -> text.sql().length())
            .build();

    public Statement parse(String sql, SqlMode mode, Position start) {
        if (sql.length() > LONGEST_TEXT) {
            return SqlParser.parse(sql, mode, start);
        }
        Text text = new Text(sql, mode, start);
        Statement tree = trees.getIfPresent(text);
        if (tree == null) {
            tree = SqlParser.parse(sql, mode, start);
            if (tree instanceof Statement.Select) {
                trees.put(text, tree);
            }
        }
        return tree;
    }
}
