package dev.tarn.session;

import dev.tarn.engine.LargeStack;
import dev.tarn.session.statements.Handlers;
import dev.tarn.session.statements.PreparedLookup;
import dev.tarn.session.statements.SessionState;
import dev.tarn.syntax.Hints;
import dev.tarn.syntax.StatementTemplate;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement with {@code ?} markers, to run many times in the session that prepared it. It keeps the database and the
 * {@code sql_mode} of that moment, while names and privileges are looked up at each run.
 */
public final class Prepared {
    /** MySQL's protocol counts them in 16 bits. */
    public static final int MOST_PARAMETERS = 65_535;

    private final Session session;
    private final SessionState state;
    private final String sql;
    private final StatementTemplate template;
    private final String database;
    private final int parameterCount;
    private final List<Field> fields;
    private final @Nullable PreparedLookup lookup;

    Prepared(Session session, SessionState state, String sql) {
        this.session = session;
        this.state = state;
        this.sql = sql;
        this.template = new StatementTemplate(sql, session.sqlMode());
        this.database = session.database();
        this.parameterCount = template.markers();
        if (parameterCount > MOST_PARAMETERS) {
            throw new TarnException(
                    ErrorCode.TOO_MANY_PARAMETERS,
                    "The statement has " + parameterCount + " parameters",
                    "Use at most " + MOST_PARAMETERS + ".");
        }
        Statement tree = LargeStack.call(template::withUnknownValues);
        this.lookup = Hints.settings(sql, session.sqlMode()).isEmpty()
                ? PreparedLookup.of(tree, parameterCount).orElse(null)
                : null;
        this.fields = tree instanceof Statement.Select select ? describe(select) : List.of();
    }

    public int parameterCount() {
        return parameterCount;
    }

    /**
     * A query's columns, as far as they are known without the values: none if it cannot be typed without them. Each
     * result has the exact ones.
     */
    public List<Field> fields() {
        return fields;
    }

    /** Runs it with a value for each marker: null, an Integer, or of a class that {@link DataType.Kind} names. */
    public Result execute(List<?> values) {
        if (values.size() != parameterCount) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The statement has " + parameterCount + " parameters, and got " + values.size() + " values",
                    "Give one value for each.");
        }
        if (lookup != null) {
            return state.inDatabase(
                    database,
                    () -> session.perform(
                            sql,
                            Handlers.Effect.READS,
                            access -> {},
                            context -> lookup.run(values, () -> template.with(values), context)));
        }
        Statement statement = LargeStack.call(() -> template.with(values));
        return statement instanceof Statement.Use
                ? session.execute(statement, sql)
                : state.inDatabase(database, () -> session.execute(statement, sql));
    }

    /** Runs the query for no rows, so that it passes every check that a real run does. */
    private List<Field> describe(Statement.Select select) {
        Query query = select.query();
        Query empty = new Query(
                query.position(), query.recursive(), query.with(), query.body(), query.orderBy(), new Limit(0L, 0));
        try (Result result = session.execute(new Statement.Select(select.position(), empty), sql)) {
            return result.fields();
        } catch (TarnException failure) {
            if (parameterCount == 0 || !mayDependOnValues(failure.code())) {
                throw failure;
            }
            return List.of();
        }
    }

    private static boolean mayDependOnValues(ErrorCode code) {
        return switch (code) {
            case UNKNOWN_CATALOG, UNKNOWN_DATABASE, UNKNOWN_TABLE, UNKNOWN_COLUMN, ACCESS_DENIED, CANCELLED -> false;
            default -> true;
        };
    }
}
