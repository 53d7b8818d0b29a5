package dev.tarn.session.statements;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Change;
import dev.tarn.catalog.Principal;
import dev.tarn.catalog.Snapshot;
import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineConnection;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeContext;
import dev.tarn.lake.StorageOptions;
import dev.tarn.query.QueryPlanner;
import dev.tarn.query.bind.Environment;
import dev.tarn.query.bind.NameFilter;
import dev.tarn.query.bind.Namespace;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.function.CallSettings;
import dev.tarn.query.function.Occasion;
import dev.tarn.query.hot.HotReader;
import dev.tarn.query.lookup.Lookups;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Argument;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.types.DateText;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import dev.tarn.write.TableWriter;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a handler works with: one snapshot, one moment, and the session's engine connection and state. */
public final class StatementContext {
    private final Catalog catalog;
    private final Lake lake;
    private final Snapshot snapshot;
    private final EngineConnection engine;
    private final SessionState session;
    private final ZonedDateTime now;
    private final Access access;
    private @Nullable QueryPlanner planner;
    private @Nullable HotReader hot;
    private final IcebergTables iceberg = new IcebergTables(this);
    private final ForeignTables foreign = new ForeignTables(this);
    private boolean addressesRows;
    private boolean storesQuery;
    private Consumer<Change> withRows = change -> {};
    private @Nullable Callbacks callbacks;
    private @Nullable LakeContext lakeContext;

    public StatementContext(
            Catalog catalog, Lake lake, Snapshot snapshot, EngineConnection engine, SessionState session) {
        this(
                catalog,
                lake,
                snapshot,
                engine,
                session,
                DateText.zone(session.variables().get(SystemVariable.TIME_ZONE)));
    }

    private StatementContext(
            Catalog catalog, Lake lake, Snapshot snapshot, EngineConnection engine, SessionState session, ZoneId zone) {
        this.catalog = catalog;
        this.lake = lake;
        this.snapshot = snapshot;
        this.engine = engine;
        this.session = session;
        Optional.ofNullable(session.transaction()).ifPresent(open -> open.showIn(snapshot));
        Principal.User user = session.login().userIn(snapshot.accounts());
        this.access = new Access(
                user,
                new Namespace(snapshot, session.database(), snapshot.accounts().rightsOf(user)),
                session.variables().get(SystemVariable.TRANSACTION_READ_ONLY));
        this.now = ZonedDateTime.now(zone);
    }

    Catalog catalog() {
        return catalog;
    }

    Lake lake() {
        return lake;
    }

    LakeContext lakeContext() {
        if (lakeContext == null) {
            long capacity = variable(SystemVariable.FILE_CACHE_BYTES);
            lakeContext =
                    new LakeContext(engine, now.getZone(), lake.cache().lease(capacity, engine::checkNotCancelled));
        }
        return lakeContext;
    }

    IcebergTables iceberg() {
        return iceberg;
    }

    ForeignTables foreign() {
        return foreign;
    }

    Snapshot snapshot() {
        return snapshot;
    }

    EngineConnection engine() {
        return engine;
    }

    SessionState session() {
        return session;
    }

    /** When the statement began, in the session's time zone. */
    ZonedDateTime now() {
        return now;
    }

    public <T> T variable(SystemVariable<T> variable) {
        return variable.isGlobalOnly()
                ? variable.valueIn(snapshot.variables())
                : session.variables().get(variable);
    }

    Namespace names() {
        return access.names();
    }

    public Access access() {
        return access;
    }

    /** It writes into the session's transaction, if one is open. */
    TableWriter writer() {
        return new TableWriter(catalog, engine, session.transaction(), withRows);
    }

    /** Has {@link #writer} make this change in the commit of its rows. */
    void commitWithRows(Consumer<Change> change) {
        withRows = change;
    }

    /** The same statement on a newer snapshot, for changing the rows that it reads: its queries can name their places. */
    StatementContext forChanging(Snapshot newer) {
        StatementContext changing = new StatementContext(catalog, lake, newer, engine, session);
        changing.addressesRows = true;
        changing.hot = hot();
        changing.lakeContext = lakeContext();
        return changing;
    }

    /** The same statement on a newer snapshot, in a time zone of its own. */
    StatementContext renewed(Snapshot newer, ZoneId zone) {
        StatementContext renewed = new StatementContext(catalog, lake, newer, engine, session, zone);
        renewed.hot = hot();
        return renewed;
    }

    Environment.HiddenColumns hiddenColumns() {
        if (addressesRows) {
            return Environment.HiddenColumns.ADDRESSED;
        }
        return variable(SystemVariable.SHOW_HIDDEN_COLUMNS)
                ? Environment.HiddenColumns.SHOWN
                : Environment.HiddenColumns.NAMED;
    }

    private CallSettings callSettings() {
        List<String> modes = List.of(variable(SystemVariable.SQL_MODE).split(","));
        return new CallSettings(
                variable(SystemVariable.BLOCK_ENCRYPTION_MODE),
                variable(SystemVariable.ENABLE_EXTENDED_REGEX),
                variable(SystemVariable.ENABLE_STRICT_CAST),
                variable(SystemVariable.ENABLE_DECIMAL256),
                !modes.contains("ONLY_FULL_GROUP_BY") && !modes.contains("ANSI"),
                variable(SystemVariable.DEBUG_SKIP_FOLD_CONSTANT));
    }

    /** For a statement of many queries, which together would pass the limit on one's size. */
    QueryPlanner freshPlanner() {
        planner = null;
        return planner();
    }

    QueryPlanner planner() {
        if (planner == null) {
            Occasion occasion = new Occasion(now.toInstant(), session.id());
            CallContext call = new CallContext(
                    occasion,
                    now.getZone(),
                    session.database(),
                    access.user().toString(),
                    session.login().toString(),
                    callSettings());
            Environment environment = new Environment(
                    snapshot,
                    access.rights(),
                    call,
                    variable -> {
                        occasion.use();
                        return session.variables().read(variable, snapshot.variables());
                    },
                    hiddenColumns(),
                    this::readFiles,
                    this::readFileFunction,
                    iceberg,
                    foreign,
                    this::readSystemTable,
                    arguments -> rowsOf(CopyErrorTables.errors(arguments, this)));
            planner = new QueryPlanner(
                    environment, engine, catalog, hot(), variable(SystemVariable.ENABLE_SHORTCUTS), shortcutUse());
        }
        return planner;
    }

    /** For work without SQL, which calls it before it uses the engine. Statements have waited already. */
    public void waitForTurn() {
        session.activity().waitForTurn();
    }

    /** Lets go of what the statement's rows were read from. */
    public void release() {
        if (hot != null) {
            hot.close();
        }
        if (callbacks != null) {
            callbacks.close();
        }
        if (lakeContext != null) {
            lakeContext.lease().close();
        }
    }

    /** Whether a hot copy caused this failure. The statement can then run again without it. */
    public boolean discardsHotCopyFor(TarnException failure) {
        return hot != null && hot.discardIfCause(failure);
    }

    Lookups lookups() {
        return new Lookups(session.shortcuts().rowFiles(), hot().mode(), snapshot, engine, shortcutUse());
    }

    private ShortcutUse shortcutUse() {
        boolean forced = variable(SystemVariable.ENABLE_SHORTCUTS) && variable(SystemVariable.FORCE_SHORTCUTS);
        return session.shortcuts().counts().forStatement(forced);
    }

    private HotReader hot() {
        if (hot == null) {
            HotReader.Mode mode = variable(SystemVariable.ENABLE_SHORTCUTS)
                    ? HotReader.Mode.valueOf(variable(SystemVariable.HOT_COPY).toUpperCase(Locale.ROOT))
                    : HotReader.Mode.OFF;
            hot = session.shortcuts().hotCopies().reader(mode, engine);
        }
        return hot;
    }

    private RowSource readSystemTable(String database, String name, NameFilter filter) {
        return rowsOf(SystemTables.named(
                database, name, variable(SystemVariable.ENABLE_SHORTCUTS) ? filter : NameFilter.NONE, this));
    }

    private RowSource rowsOf(SystemTable<?> table) {
        if (callbacks == null) {
            callbacks = engine.callbacks();
        }
        return RowSource.of(table.listing().fields(), table.rows(), callbacks);
    }

    /** For a statement that stores its query's text, which others may then read. */
    void refuseFileFunctions() {
        storesQuery = true;
    }

    private RowSource readFileFunction(String function, Map<String, String> properties) {
        if (storesQuery) {
            throw TarnException.unsupported(
                    function + "() in a view", null, "Create a catalog for the files, so that the view holds no keys.");
        }
        return OutfileStatements.read(function, properties, this);
    }

    private TableSource readFiles(Namespace.LakeName name, List<Argument> options) {
        return lake.resolve(
                lake.requireCatalog(snapshot, name.catalog()), name.path(), StorageOptions.of(options), lakeContext());
    }

    /** The rows of a SHOW statement under its filter. LIKE tests the first column, in any letter case. */
    Result show(List<Field> fields, List<? extends List<?>> rows, ShowFilter filter) {
        return Listings.filter(fields, rows, filter, this);
    }
}
