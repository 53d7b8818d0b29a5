package dev.tarn.session.statements;

import dev.tarn.catalog.Privilege;
import dev.tarn.session.Result;
import dev.tarn.session.access.Login;
import dev.tarn.session.process.Processes;
import dev.tarn.session.variables.Encoding;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The listings about the server itself. SHOW and {@code information_schema} give some under different column names. */
final class ServerFacts {
    /** What Doris calls the engine of its own tables. */
    static final String ENGINE = "Doris";

    private static final long COLLATION_ID = 309;
    private static final String ROUTINE_STATUS = "Db Name Type Definer Modified Created Security_type Comment"
            + " character_set_client collation_connection Database_collation";

    private ServerFacts() {}

    static Result show(Statement.ShowFacts show, StatementContext context) {
        SystemTable<?> table = switch (show.subject()) {
            case ENGINES -> engines("Engine Support Comment Transactions XA Savepoints");
            case CHARSET -> row(List.of("Charset", "Description", "Default collation", "Maxlen"), characterSet());
            case COLLATION -> collations("Collation Charset Id Default Compiled Sortlen");
            case PRIVILEGES -> privileges();
            case STATUS -> status(context.session().activity().processes());
            // What would be a warning elsewhere is an error, and the client has been sent it.
            case WARNINGS, ERRORS -> SystemTable.empty("Level Code Message");
            case PLUGINS ->
                SystemTable.empty(
                        "Name Type Description Version JavaVersion ClassName SoName Sources Status Properties");
            case TRIGGERS -> SystemTable.empty("Trigger Event Table Statement Timing Created sql_mode Definer");
            case EVENTS -> SystemTable.empty("Db Name Definer Type Starts Ends Status Originator");
            case PROCEDURE, FUNCTION -> SystemTable.empty(ROUTINE_STATUS);
        };
        return table.show(show.filter(), context);
    }

    /** One process plays every part, so each line holds its own address. A port is -1 where nothing listens. */
    static Result nodes(Statement.ShowNodes show, StatementContext context) {
        Processes processes = context.session().activity().processes();
        Optional<InetSocketAddress> mysql = processes.listener("MySQL");
        String host = mysql.map(InetSocketAddress::getHostString).orElse(Login.LOOPBACK);
        int httpPort =
                processes.listener("HTTP").map(InetSocketAddress::getPort).orElse(-1);
        ZoneId zone = context.now().getZone();
        if (show.frontends()) {
            return new Listing<Processes>()
                    .fixed("tarn", "Name")
                    .fixed(host, "Host")
                    .number("EditLogPort", self -> -1)
                    .number("HttpPort", self -> httpPort)
                    .number(
                            "QueryPort",
                            self -> mysql.map(InetSocketAddress::getPort).orElse(-1))
                    .fixed("FOLLOWER", "Role")
                    .fixed("true", "IsMaster", "Join", "Alive")
                    .time("LastStartTime", Processes::started, zone)
                    .fixed("Yes", "CurrentConnected")
                    .show(List.of(processes));
        }
        return BackendListing.show(host, httpPort, processes.started(), context);
    }

    static SystemTable<?> engines(String columns) {
        return row(names(columns), List.of(ENGINE, "DEFAULT", "Parquet files in a SQL catalog", "YES", "NO", "NO"));
    }

    static SystemTable<?> characterSets(String columns) {
        return row(names(columns), characterSet());
    }

    static SystemTable<?> collations(String columns) {
        return row(names(columns), List.of(Encoding.COLLATION, Encoding.CHARACTER_SET, COLLATION_ID, "Yes", "Yes", 1L));
    }

    private static List<Object> characterSet() {
        return List.of(Encoding.CHARACTER_SET, "UTF-8 Unicode", Encoding.COLLATION, 4L);
    }

    private static SystemTable<?> privileges() {
        Listing<Privilege> listing = new Listing<Privilege>()
                .text("Privilege", Privilege::shown)
                .text(
                        "Context",
                        privilege -> privilege.isGlobalOnly()
                                ? "GLOBAL"
                                : "GLOBAL,CATALOG,DATABASE,TABLE" + (privilege == Privilege.SELECT ? ",COLUMN" : ""))
                .text("Comment", Privilege::doc);
        return new SystemTable<>(listing, () -> List.of(Privilege.values()));
    }

    private static SystemTable<?> status(Processes processes) {
        Listing<Map.Entry<String, Number>> listing = new Listing<Map.Entry<String, Number>>()
                .text("Variable_name", Map.Entry::getKey)
                .text("Value", counter -> counter.getValue().toString());
        return new SystemTable<>(
                listing,
                () -> List.of(
                        Map.entry("Connections", processes.sessions()),
                        Map.entry("Queries_refused", processes.queue().refused()),
                        Map.entry("Queries_waiting", processes.queue().waiting()),
                        Map.entry("Questions", processes.statements()),
                        Map.entry("Threads_connected", processes.all().size()),
                        Map.entry("Threads_running", processes.queue().running()),
                        Map.entry(
                                "Uptime",
                                Duration.between(processes.started(), Instant.now())
                                        .toSeconds())));
    }

    private static List<String> names(String columns) {
        return List.of(columns.split(" ", -1));
    }

    private static SystemTable<?> row(List<String> names, List<Object> values) {
        Listing<List<Object>> listing = new Listing<>();
        IntStream.range(0, names.size())
                .forEach(i -> listing.column(
                        names.get(i),
                        values.get(i) instanceof Long ? DataType.BIGINT : DataType.VARCHAR,
                        row -> row.get(i)));
        return new SystemTable<>(listing, () -> List.of(values));
    }
}
