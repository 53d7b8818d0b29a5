package dev.tarn.mysql;

import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.ScriptSplitter;
import dev.tarn.syntax.ScriptSplitter.Piece;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.StringReader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the commands of one login. A command that fails leaves the connection usable. */
final class Commands {
    static final int QUIT = 0x01;
    static final int CHANGE_USER = 0x11;

    private static final int INIT_DB = 0x02;
    private static final int QUERY = 0x03;
    private static final int FIELD_LIST = 0x04;
    private static final int STATISTICS = 0x09;
    private static final int PROCESS_KILL = 0x0C;
    private static final int DEBUG = 0x0D;
    private static final int PING = 0x0E;
    private static final int STMT_PREPARE = 0x16;
    private static final int STMT_EXECUTE = 0x17;
    private static final int STMT_SEND_LONG_DATA = 0x18;
    private static final int STMT_CLOSE = 0x19;
    private static final int STMT_RESET = 0x1A;
    private static final int SET_OPTION = 0x1B;
    private static final int RESET_CONNECTION = 0x1F;

    private final Client client;
    private final Session session;
    private final Packets packets;
    private final Replies replies;
    private final Supplier<String> statistics;
    private final Runner runner;
    private final PreparedStatements prepared;
    private boolean multiStatements;

    Commands(Client client, Supplier<String> statistics) {
        this.client = client;
        this.session = client.session();
        this.packets = client.packets();
        this.replies = client.replies();
        this.statistics = statistics;
        this.runner = new Runner(client);
        this.prepared = new PreparedStatements(client, runner);
        this.multiStatements = Capability.has(client.capabilities(), Capability.MULTI_STATEMENTS);
    }

    /** The next command. One that is too large ends the connection, as it does in MySQL. */
    Payload await() throws IOException {
        packets.restart();
        packets.writeTimeout(client.seconds(SystemVariable.NET_WRITE_TIMEOUT));
        client.link().expireIn(client.seconds(SystemVariable.WAIT_TIMEOUT));
        Payload message = new Payload(packets.read(client.packetLimit()));
        client.link().relax();
        return message;
    }

    void run(int command, Payload message) throws IOException {
        try {
            dispatch(command, message);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
            replies.error(Replies.explain(failure));
        }
        packets.flush();
    }

    private void dispatch(int command, Payload message) throws IOException {
        switch (command) {
            case QUERY -> query(message.remainingText());
            case STMT_PREPARE -> prepared.prepare(message.remainingText());
            case STMT_EXECUTE -> prepared.execute(message);
            case STMT_SEND_LONG_DATA -> prepared.addLongData(message);
            case STMT_CLOSE -> prepared.close(message);
            case STMT_RESET -> prepared.reset(message);
            case PING -> client.ok();
            case DEBUG -> replies.end(client.status());
            case PROCESS_KILL -> query("KILL " + message.fixed(4));
            case FIELD_LIST -> listFields(message.terminatedText(), message.terminatedText());
            case INIT_DB -> {
                session.use(message.remainingText());
                client.ok();
            }
            case STATISTICS -> {
                packets.begin().text(statistics.get());
                packets.finish();
            }
            case SET_OPTION -> {
                multiStatements = message.fixed(2) == 0;
                replies.end(client.status());
            }
            case RESET_CONNECTION -> {
                session.reset();
                prepared.closeAll();
                client.ok();
            }
            default -> throw new TarnException(ErrorCode.UNKNOWN_COMMAND, "Unknown command " + command, "");
        }
    }

    private void query(String sql) throws IOException {
        if (sql.isBlank()) {
            throw new TarnException(ErrorCode.EMPTY_STATEMENT, "Query was empty", "");
        }
        if (Character.isLetter(sql.charAt(0)) && sql.indexOf(';') < 0) {
            client.send(runner.run(() -> session.execute(sql)), false, false);
        } else {
            script(new ScriptSplitter(new StringReader(sql)));
        }
    }

    /** Each statement is cut out after the one before has run, since that may have changed how quotes are read. */
    private void script(ScriptSplitter splitter) throws IOException {
        Piece next = splitter.next(session.sqlMode());
        if (next == null) {
            client.ok();
        }
        if (!multiStatements) {
            refuseSecond(splitter.next(session.sqlMode()));
        }
        while (next != null) {
            Piece piece = next;
            Result result = runner.run(() -> session.execute(piece.text(), piece.start()));
            next = splitter.next(session.sqlMode());
            client.send(result, false, next != null);
        }
    }

    private static void refuseSecond(@Nullable Piece second) {
        if (second != null) {
            throw new TarnException(
                    ErrorCode.SYNTAX,
                    "The query holds more than one statement",
                    second.start(),
                    "Send them one by one, or let the client send several (allowMultiQueries in JDBC).");
        }
    }

    private void listFields(String table, String pattern) throws IOException {
        if (!pattern.isEmpty() && !pattern.equals("%")) {
            throw TarnException.unsupported("A pattern in a list of fields", null, "Use SHOW COLUMNS … LIKE.");
        }
        for (Field field :
                session.prepare("SELECT * FROM " + Names.quote(table)).fields()) {
            WireType.describe(field, session.database(), table, packets.begin()).lengthPrefixed("");
            packets.finish();
        }
        replies.end(client.status());
    }
}
