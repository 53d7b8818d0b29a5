package dev.tarn.console;

import dev.tarn.http.Exchange;
import dev.tarn.session.Session;
import dev.tarn.session.Workbench;
import java.io.IOException;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/**
 * A request of a user who has logged in.
 *
 * @param session one for this request alone, so that browsing never waits for the editor's statement
 */
record Call(Exchange exchange, Desk desk, Session session, Shelf shelf) implements AutoCloseable {
    Workbench workbench() {
        return new Workbench(session);
    }

    /** It reads the body, so it works once. */
    Form form() throws IOException {
        return Form.of(exchange);
    }

    /** A new folder on the shelf, within the user's share of the disk. */
    Shelf.Item newItem(Shelf.Kind kind) {
        return shelf.add(desk.owner(), kind, workbench().standing().diskBytes());
    }

    void reply(Map<String, ?> object) throws IOException {
        Replies.json(exchange, HttpStatus.OK_200, object);
    }

    @Override
    public void close() {
        session.close();
    }
}
