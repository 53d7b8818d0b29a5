package dev.tarn.session;

import dev.tarn.catalog.LoadRecord;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Securable;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.access.Access;
import dev.tarn.session.statements.Handlers.Effect;
import dev.tarn.session.statements.LoadBody;
import dev.tarn.session.statements.LoadReport;
import dev.tarn.session.statements.LoadStatements;
import dev.tarn.session.statements.StatementContext;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** Doris's Stream Load and the calls around it, as a session's user. */
public final class Loads {
    private final Session session;

    public Loads(Session session) {
        this.session = session;
    }

    /** Loads a body under Stream Load's headers, whose names are in lower case. A failure is in the report. */
    public LoadReport load(String database, String table, Map<String, String> headers, LoadBody body) {
        Name name = name(database, table);
        return LoadStatements.streamLoad(
                name,
                headers,
                body,
                work -> run(
                        "STREAM LOAD INTO " + name,
                        Effect.WRITES,
                        access -> {
                            session.execution().loadsInto(name.toString());
                            access.table(Privilege.LOAD, name);
                        },
                        work));
    }

    /** Commits or aborts a two-phase load, which is named by its id, or else by its label. */
    public void decide(String database, OptionalLong id, String label, boolean commit) {
        run(
                (commit ? "COMMIT" : "ABORT") + " STREAM LOAD IN " + database,
                commit ? Effect.WRITES : Effect.RETIRES,
                loadsInto(database),
                context -> LoadStatements.decide(name(database), id, label, commit, context));
    }

    public Optional<LoadRecord.State> state(String database, String label) {
        return read(
                "STATE OF A LOAD IN " + database,
                loadsInto(database),
                context -> LoadStatements.state(name(database), label, context));
    }

    /** The text of {@link LoadReport#errorLog}, until it expires. */
    public Optional<String> errorLog(String name) {
        return read("ERROR LOG OF A LOAD", access -> {}, context -> LoadStatements.errorLog(name, context));
    }

    public TableDefinition definition(String database, String table) {
        Name name = name(database, table);
        return read(
                "SCHEMA OF " + name,
                access -> access.inspect(name),
                context -> context.access().names().table(name).definition());
    }

    private static Consumer<Access> loadsInto(String database) {
        return access -> {
            if (!access.rights().allowsPartOf(Privilege.LOAD, Securable.database(database))) {
                access.database(Privilege.LOAD, name(database));
            }
        };
    }

    private <T> T read(String description, Consumer<Access> rule, Function<StatementContext, T> work) {
        return session.compute(description, Effect.READS, rule, work);
    }

    private void run(String description, Effect effect, Consumer<Access> rule, Consumer<StatementContext> work) {
        session.perform(description, effect, rule, context -> {
            work.accept(context);
            return Result.ok();
        });
    }

    private static Name name(String... parts) {
        return new Name(new Position(1, 1), List.of(parts));
    }
}
