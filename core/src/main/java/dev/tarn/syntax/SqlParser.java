package dev.tarn.syntax;

import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;

/** The signatures that Session and RelationBinder call. The grammar replaces this file. */
public final class SqlParser {
    private SqlParser() {}

    public static Statement parse(String sql, SqlMode mode, Position start) {
        throw TarnException.unsupported("Parsing", start, "");
    }

    public static Query parseQuery(String sql, SqlMode mode) {
        throw TarnException.unsupported("Parsing", null, "");
    }
}
