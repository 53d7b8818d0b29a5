package dev.tarn.syntax;

import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.LoadColumns;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.function.Function;

/** Parses one statement. Text that is wrong, too deeply nested or not supported fails with a TarnException. */
public final class SqlParser {
    static final Position TOP = new Position(1, 1);

    private SqlParser() {}

    public static Statement parse(String sql) {
        return parse(sql, SqlMode.DEFAULT, TOP);
    }

    public static Statement parse(String sql, SqlMode mode) {
        return parse(sql, mode, TOP);
    }

    /** Positions count from {@code start}, the place of the text in its script. */
    public static Statement parse(String sql, SqlMode mode, Position start) {
        return read(
                sql,
                mode,
                start,
                List.of(),
                parser -> new StatementBuilder(parser.terminals())
                        .visit(parser.singleStatement().statement()));
    }

    /** Parses a table's name that was given as text. */
    public static Name parseName(String text) {
        return read(
                text,
                SqlMode.DEFAULT,
                TOP,
                List.of(),
                parser -> Terminals.name(parser.singleName().tableName()));
    }

    /** Parses a condition in a header of Stream Load. */
    public static Expression parseExpression(String text) {
        return read(
                text,
                SqlMode.DEFAULT,
                TOP,
                List.of(),
                parser -> new QueryBuilder(parser.terminals())
                        .expressions()
                        .expression(parser.singleExpression().expression()));
    }

    /** Parses the header {@code columns} of Stream Load. */
    public static LoadColumns parseLoadColumns(String text) {
        return read(
                text,
                SqlMode.DEFAULT,
                TOP,
                List.of(),
                parser -> new LoadBuilder(parser.terminals())
                        .columns(parser.loadColumns().loadColumn()));
    }

    /** Parses the stored text of a view. */
    public static Query parseQuery(String sql, SqlMode mode) {
        return read(
                sql,
                mode,
                TOP,
                List.of(),
                parser -> new QueryBuilder(parser.terminals())
                        .query(parser.singleQuery().query()));
    }

    /**
     * A statement that holds something which only Dremio takes is read again by Dremio's rules: double quotes make
     * names, and pipes concatenate. So no valid Doris statement changes its meaning.
     */
    static <T> T read(String sql, SqlMode mode, Position start, List<?> values, Function<GuardedParser, T> reader) {
        SqlMode dremioMode = new SqlMode(true, true, mode.noBackslashEscapes());
        GuardedParser doris = new GuardedParser(sql, mode, start, values);
        try {
            T tree = reader.apply(doris);
            if (!doris.isDremioStyle()) {
                return tree;
            }
        } catch (TarnException failure) {
            // Pipes read as OR can stop the parser before it meets the sign of Dremio's style.
            if (!doris.isDremioStyle() && !(sql.contains("||") && isDremioStyle(sql, dremioMode, values))) {
                throw failure;
            }
        }
        return reader.apply(new GuardedParser(sql, dremioMode, start, values));
    }

    private static boolean isDremioStyle(String sql, SqlMode dremioMode, List<?> values) {
        GuardedParser trial = new GuardedParser(sql, dremioMode, TOP, values);
        try {
            trial.singleStatement();
            return trial.isDremioStyle();
        } catch (TarnException wrongInBothStyles) {
            return false;
        }
    }
}
