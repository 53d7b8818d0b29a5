package dev.tarn.session;

import dev.tarn.catalog.Accounts;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Principal;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.check.Check;
import dev.tarn.check.CheckReport;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.SpillFolders;
import dev.tarn.lake.Lake;
import dev.tarn.query.Shortcuts;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.session.access.Login;
import dev.tarn.session.process.Processes;
import dev.tarn.session.process.QueryQueue;
import dev.tarn.session.spark.SparkModule;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.storage.OwnFiles;
import dev.tarn.upkeep.CleanUp;
import dev.tarn.upkeep.Compactor;
import dev.tarn.upkeep.Replicator;
import dev.tarn.upkeep.Rounds;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A data directory, opened. It is safe for many threads, and other processes may have it open too. */
public final class Warehouse implements AutoCloseable {
    private final Catalog catalog;
    private final Engine engine;
    private final Lake lake;
    private final CleanUp cleanUp;
    private final Compactor compactor;
    private final Rounds rounds;
    private final Shortcuts shortcuts;
    private final Replicator replicator;
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
    private final SparkModule spark;
    private final boolean ownsSpark;
    private final Processes processes;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Warehouse(Catalog catalog, Settings settings, @Nullable SparkModule sharedSpark) {
        this.ownsSpark = sharedSpark == null;
        this.spark = sharedSpark == null ? new SparkModule() : sharedSpark;
        this.catalog = catalog;
        this.processes = new Processes(settings.runningQueries(), settings.waitingQueries());
        Path spill = catalog.localDirectory().resolve(OwnFiles.SPILL);
        this.engine = new Engine(settings.memoryLimit(), settings.threads(), spill);
        this.lake = new Lake(catalog, SpillFolders.nameIn(spill));
        this.cleanUp = new CleanUp(catalog);
        catalog.storage().limitCache(() -> SystemVariable.FILE_CACHE_BYTES.valueIn(catalog.knownVariables()));
        engine.limitSpill(() -> SystemVariable.SPILL_BYTES.valueIn(catalog.knownVariables()));
        this.compactor = new Compactor(catalog, engine.connect(), cleanUp);
        this.replicator = new Replicator(catalog, engine.connect(), cleanUp);
        this.rounds = new Rounds(catalog, cleanUp);
        this.shortcuts = Shortcuts.open(
                catalog, engine, spill, snapshot -> SystemVariable.HOT_COPY_BYTES.valueIn(snapshot.variables()));
        catalog.writes().onCommit(table -> {
            compactor.noteWrite(table);
            shortcuts.hotCopies().noteWrite(table);
        });
    }

    /** Opens the warehouse in this directory, and makes one if there is none. */
    public static Warehouse open(Path directory) {
        return open(directory, Settings.defaults());
    }

    public static Warehouse open(Path directory, Settings settings) {
        return new Warehouse(Catalog.open(directory, settings.catalog()), settings, null);
    }

    /** For several warehouses that share their sessions on Spark, which are slow to open. The caller closes the module. */
    public static Warehouse open(Path directory, Settings settings, SparkModule spark) {
        return new Warehouse(Catalog.open(directory, settings.catalog()), settings, spark);
    }

    /** A new session as root, in the database {@code default}. Each thread needs its own. */
    public Session session() {
        return session(
                reserveSessionId(),
                new Login(accounts().user(Principal.User.ROOT_ID).orElseThrow(), Login.LOOPBACK));
    }

    /**
     * A new session for a client at this IP address.
     *
     * @throws TarnException LOGIN_DENIED, alike for a wrong name, address or password
     */
    public Session login(String user, String address, Credential credential) {
        return login(reserveSessionId(), user, address, credential);
    }

    /** The same under a reserved number, which no open session may have. */
    public Session login(long id, String user, String address, Credential credential) {
        return session(id, Login.check(accounts(), user, address, credential::fits));
    }

    /** A number for a session to come: a MySQL client learns it before it logs in, and later uses it in KILL. */
    public long reserveSessionId() {
        return processes.reserveId();
    }

    /** Each as {@code 'name'@'host'}. */
    public List<String> usersWithoutPassword() {
        return accounts().users().stream()
                .filter(user -> user.passwordHash().isEmpty())
                .map(Principal.User::toString)
                .toList();
    }

    /** A new session as this user on this machine, without a password: for a protocol that has no login. */
    public Session sessionAs(String user) {
        return session(reserveSessionId(), trusted(accounts(), user));
    }

    /** What such a session may do. */
    public Rights rightsOf(String user) {
        Accounts accounts = accounts();
        return accounts.rightsOf(trusted(accounts, user).account());
    }

    /** The catalog as a Hive Metastore. It checks no privileges, and cannot change Tarn's own tables. */
    public Hive hive() {
        return catalog.hive();
    }

    /** What {@code tarn check} finds. Statements may run meanwhile. */
    public CheckReport check() {
        requireOpen();
        return Check.run(catalog, engine);
    }

    /** How many statements have taken this shortcut. */
    public long timesTaken(Shortcut shortcut) {
        return shortcuts.counts().of(shortcut);
    }

    /** For clients that trade a password for a token. */
    public AccessTokens tokens() {
        return new AccessTokens(this, catalog.storage().warehouseId());
    }

    /** A directory for this process's temporary files, which goes when the warehouse closes. It may not exist yet. */
    public Path scratchFolder() {
        return lake.scratchFolder();
    }

    /** For its counters. */
    public QueryQueue queue() {
        return processes.queue();
    }

    /** Tells SHOW FRONTENDS and SHOW BACKENDS where the protocol "MySQL" or "HTTP" is served. */
    public void listening(String protocol, InetSocketAddress address) {
        processes.listening(protocol, address);
    }

    private static Login trusted(Accounts accounts, String user) {
        return Login.check(accounts, user, Login.LOOPBACK, hash -> true);
    }

    private Accounts accounts() {
        requireOpen();
        try (Snapshot snapshot = catalog.snapshot()) {
            return snapshot.accounts();
        }
    }

    private void requireOpen() {
        if (closed.get()) {
            throw new IllegalStateException("The warehouse is closed");
        }
    }

    private Session session(long id, Login login) {
        EngineConnection connection = engine.connect();
        Session session = new Session(
                processes.open(id, login, connection),
                catalog,
                lake,
                connection,
                cleanUp,
                shortcuts,
                spark,
                sessions::remove);
        sessions.add(session);
        return session;
    }

    /** Cancels and closes the sessions that are still open. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try (processes;
                catalog;
                lake;
                engine) {
            sessions.forEach(Session::cancel);
            sessions.forEach(Session::close);
            if (ownsSpark) {
                spark.close();
            }
            shortcuts.close();
            rounds.close();
            compactor.close();
            replicator.close();
            cleanUp.tidy();
        }
    }
}
