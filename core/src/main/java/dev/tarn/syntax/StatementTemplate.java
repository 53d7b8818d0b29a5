package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlParser.StatementContext;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.syntax.tree.Statement;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with {@code ?} markers, which is parsed once and gives a tree for each list of values. */
public final class StatementTemplate {
    /** The markers read their values from the list. */
    private record Parsed(StatementContext statement, Terminals terminals, List<@Nullable Object> values) {
        Statement build() {
            return new StatementBuilder(terminals).visit(statement);
        }
    }

    private final String sql;
    private final SqlMode mode;
    private final int markers;

    // A parse tree is a hundred times as large as its text, and a session may prepare thousands.
    private SoftReference<Parsed> parsed = new SoftReference<>(null);

    public StatementTemplate(String sql, SqlMode mode) {
        this.sql = sql;
        this.mode = mode;
        this.markers = Markers.count(Tokenizer.tokenize(sql, mode, SqlParser.TOP));
    }

    public int markers() {
        return markers;
    }

    /** The tree before the values are known: a marker is NULL in an expression, and 0 in LIMIT. */
    public Statement withUnknownValues() {
        return with(Collections.nCopies(markers, Marker.UNKNOWN));
    }

    /** Each {@code ?} becomes a literal of the next value. */
    public synchronized Statement with(List<?> values) {
        Parsed known = parsed.get();
        if (known == null) {
            known = parse(new ArrayList<>(values));
            parsed = new SoftReference<>(known);
        }
        Collections.copy(known.values(), values);
        try {
            return known.build();
        } finally {
            Collections.fill(known.values(), null);
        }
    }

    private Parsed parse(List<@Nullable Object> values) {
        return SqlParser.read(sql, mode, SqlParser.TOP, values, parser -> {
            Parsed read = new Parsed(parser.singleStatement().statement(), parser.terminals(), values);
            // A refusal here may be what makes the text be read again in Dremio's style.
            read.build();
            return read;
        });
    }
}
