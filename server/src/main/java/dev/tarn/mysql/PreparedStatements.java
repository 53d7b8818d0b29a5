package dev.tarn.mysql;

import dev.tarn.session.Prepared;
import dev.tarn.session.Result;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection's prepared statements, by number. */
final class PreparedStatements {
    private static final int MOST_STATEMENTS = 16_382;
    private static final Field PARAMETER = new Field("?", DataType.VARCHAR);

    private record Entry(Prepared statement, Parameters parameters, int textLength) {}

    private final Client client;
    private final Runner runner;
    private final Map<Long, Entry> entries = new HashMap<>();
    private int lastId;
    private long heldText;
    private long heldLongData;

    PreparedStatements(Client client, Runner runner) {
        this.client = client;
        this.runner = runner;
    }

    void prepare(String sql) throws IOException {
        if (entries.size() >= MOST_STATEMENTS || heldText + sql.length() > client.packetLimit()) {
            throw new TarnException(
                    ErrorCode.TOO_MANY_PREPARED,
                    "This connection holds " + entries.size() + " prepared statements of " + heldText
                            + " characters, and has no room for another",
                    "Close those that are no longer needed.");
        }
        Prepared statement = client.session().prepare(sql);
        long id;
        do {
            id = Integer.toUnsignedLong(++lastId);
        } while (id == 0 || entries.containsKey(id));
        int count = statement.parameterCount();
        entries.put(id, new Entry(statement, new Parameters(count), sql.length()));
        heldText += sql.length();
        client.packets()
                .begin()
                .oneByte(0)
                .fixed(id, 4)
                .fixed(statement.fields().size(), 2)
                .fixed(count, 2)
                .zeros(3);
        client.packets().finish();
        client.replies().columns(Collections.nCopies(count, PARAMETER), client.status());
        client.replies().columns(statement.fields(), client.status());
    }

    /** A request for a cursor is declined in the protocol's way: the rows follow at once. */
    void execute(Payload message) throws IOException {
        Entry entry = require(message);
        List<@Nullable Object> values;
        try {
            // The cursor flags, and a count of iterations that is always 1.
            message.bytes(1 + 4);
            values = entry.parameters().read(message);
        } finally {
            clear(entry);
        }
        Result result = runner.run(() -> entry.statement().execute(values));
        client.send(result, true, false);
    }

    /** This and {@link #close} have no reply, not even an error. */
    void addLongData(Payload message) {
        Entry entry = message.remaining() < 4 + 2 ? null : entries.get(message.fixed(4));
        if (entry == null) {
            return;
        }
        Parameters parameters = entry.parameters();
        long total = heldLongData + message.remaining();
        heldLongData -= parameters.longDataBytes();
        if (total > client.packetLimit()) {
            parameters.fail(Packets.tooLarge(total, client.packetLimit()));
        } else {
            parameters.addLongData(message);
        }
        heldLongData += parameters.longDataBytes();
    }

    void close(Payload message) {
        Entry entry = message.remaining() < 4 ? null : entries.remove(message.fixed(4));
        if (entry != null) {
            clear(entry);
            heldText -= entry.textLength();
        }
    }

    void reset(Payload message) throws IOException {
        clear(require(message));
        client.ok();
    }

    void closeAll() {
        entries.clear();
        heldText = 0;
        heldLongData = 0;
    }

    private void clear(Entry entry) {
        heldLongData -= entry.parameters().longDataBytes();
        entry.parameters().reset();
    }

    private Entry require(Payload message) {
        long id = message.fixed(4);
        Entry entry = entries.get(id);
        if (entry == null) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_PREPARED, "Unknown prepared statement " + id, "Prepare it again.");
        }
        return entry;
    }
}
