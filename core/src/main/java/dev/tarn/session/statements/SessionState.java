package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.session.access.Login;
import dev.tarn.session.variables.Variables;
import dev.tarn.write.OpenTransaction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a session remembers from one statement to the next. */
public final class SessionState {
    private final long id;
    private final Login login;
    private final Variables variables;
    private volatile String database = Database.DEFAULT;

    private volatile @Nullable OpenTransaction transaction;

    public SessionState(long id, Login login, Variables variables) {
        this.id = id;
        this.login = login;
        this.variables = variables;
    }

    public long id() {
        return id;
    }

    public Login login() {
        return login;
    }

    public Variables variables() {
        return variables;
    }

    /** The current database, which another session may have dropped. */
    public String database() {
        return database;
    }

    /** Does the work with another database as the current one. */
    public <T> T inDatabase(String other, Supplier<T> work) {
        String current = database;
        database = other;
        try {
            return work.get();
        } finally {
            database = current;
        }
    }

    void use(Database chosen) {
        database = chosen.name();
    }

    public @Nullable OpenTransaction transaction() {
        return transaction;
    }

    void begin(OpenTransaction opened) {
        transaction = opened;
    }

    /** Gives up whatever the open transaction has not committed. */
    public void endTransaction() {
        OpenTransaction open = transaction;
        transaction = null;
        if (open != null) {
            open.close();
        }
    }
}
