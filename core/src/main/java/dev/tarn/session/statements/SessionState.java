package dev.tarn.session.statements;

import dev.tarn.query.Shortcuts;
import dev.tarn.session.access.Login;
import dev.tarn.session.process.Activity;
import dev.tarn.session.spark.SparkModule;
import dev.tarn.session.variables.Variables;
import dev.tarn.write.OpenTransaction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a session remembers from one statement to the next. */
public final class SessionState {
    private final Activity activity;
    private final Variables variables;

    private final Shortcuts shortcuts;
    private final SparkModule spark;
    private volatile @Nullable OpenTransaction transaction;

    private ClientFiles clientFiles = ClientFiles.NONE;

    public SessionState(Activity activity, Variables variables, Shortcuts shortcuts, SparkModule spark) {
        this.spark = spark;
        this.shortcuts = shortcuts;
        this.activity = activity;
        this.variables = variables;
    }

    public long id() {
        return activity.id();
    }

    public Login login() {
        return activity.login();
    }

    public Activity activity() {
        return activity;
    }

    public Variables variables() {
        return variables;
    }

    public Shortcuts shortcuts() {
        return shortcuts;
    }

    SparkModule spark() {
        return spark;
    }

    /** The current database, which another session may have dropped. */
    public String database() {
        return activity.database();
    }

    public ClientFiles clientFiles() {
        return clientFiles;
    }

    public void clientFiles(ClientFiles files) {
        clientFiles = files;
    }

    /** Does the work with another database as the current one. */
    public <T> T inDatabase(String other, Supplier<T> work) {
        String current = database();
        activity.use(other);
        try {
            return work.get();
        } finally {
            activity.use(current);
        }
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
