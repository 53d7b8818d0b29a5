package dev.tarn.mysql;

import dev.tarn.session.Result;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.List;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The server's messages: OK, an error, and results. */
final class Replies {
    private static final Logger LOG = LoggerFactory.getLogger(Replies.class);
    private static final int OK = 0;
    private static final int END = 0xFE;
    private static final int ERROR = 0xFF;

    private final Packets packets;

    Replies(Packets packets) {
        this.packets = packets;
    }

    /** What to tell the client. A bug is also logged. */
    static TarnException explain(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            return TarnException.outOfHeap();
        }
        TarnException known = failure instanceof TarnException own
                ? own
                : new TarnException(ErrorCode.INTERNAL, failure.toString(), "This is a bug in Tarn.");
        if (known.code().kind() == ErrorCode.Kind.INTERNAL) {
            LOG.error("A statement met a bug", failure);
        }
        return known;
    }

    void ok(long affectedRows, int status) throws IOException {
        int lastInsertId = 0;
        int warnings = 0;
        packets.begin()
                .oneByte(OK)
                .length(affectedRows)
                .length(lastInsertId)
                .fixed(status, 2)
                .fixed(warnings, 2);
        packets.finish();
    }

    /** It may stand in place of any row. */
    void error(TarnException failure) throws IOException {
        packets.begin()
                .oneByte(ERROR)
                .fixed(failure.code().number(), 2)
                .text("#" + failure.code().sqlState() + failure.getMessage());
        packets.finish();
    }

    void end(int status) throws IOException {
        packets.begin().oneByte(END).zeros(2).fixed(status, 2);
        packets.finish();
    }

    /** Nothing, if there are none. */
    void columns(List<Field> fields, int status) throws IOException {
        for (Field field : fields) {
            WireType.describe(field, "", "", packets.begin());
            packets.finish();
        }
        if (!fields.isEmpty()) {
            end(status);
        }
    }

    /** Sends the rows as they come, and closes the result. */
    void result(Result result, boolean binary, IntSupplier status) throws IOException {
        try (result) {
            if (!result.hasRows()) {
                ok(result.affectedRows(), status.getAsInt());
                return;
            }
            // A query that fails before its first row gives nothing but the error.
            boolean found = result.next();
            List<Field> fields = result.fields();
            Output out = packets.begin().length(fields.size());
            packets.finish();
            columns(fields, status.getAsInt());
            TextRow row = binary ? new BinaryRow(fields, out) : new TextRow(fields, out);
            for (; found; found = result.next()) {
                packets.begin();
                row.write(result);
                packets.finish();
            }
        }
        end(status.getAsInt());
    }
}
