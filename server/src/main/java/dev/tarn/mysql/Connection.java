package dev.tarn.mysql;

import dev.tarn.session.Session;
import dev.tarn.types.TarnException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of one client, from greeting to close. All but {@link #serve} is for other threads. */
final class Connection {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final long IDLE = 0;

    private final MysqlServer server;
    private final Link link;
    private final Packets packets;
    private final Replies replies;
    private volatile @Nullable Session session;
    private volatile long running = IDLE;
    private volatile boolean ending;
    private long lastSeenRunning = IDLE;

    Connection(MysqlServer server, Link link) throws IOException {
        this.server = server;
        this.link = link;
        this.packets = new Packets(link);
        this.replies = new Replies(packets);
    }

    void serve() {
        try {
            converse();
        } catch (IOException gone) {
            LOG.debug("A MySQL client has gone", gone);
        } finally {
            try {
                closeSession();
            } finally {
                server.forget(this);
                link.cut();
            }
        }
    }

    void turnAway(TarnException reason) throws IOException {
        replies.error(reason);
        packets.flush();
        link.cut();
    }

    private void converse() throws IOException {
        try {
            link.expireIn(server.settings().loginTimeout());
            Handshake handshake =
                    new Handshake(server.warehouse(), server.settings().tls(), packets, link);
            Commands commands = enter(handshake, handshake.greet());
            for (long number = 1; !ending; number++) {
                Payload message = commands.await();
                int command = message.oneByte();
                if (command == Commands.QUIT) {
                    return;
                }
                server.countCommand();
                if (command == Commands.CHANGE_USER) {
                    closeSession();
                    link.expireIn(server.settings().loginTimeout());
                    commands = enter(handshake, handshake.changeUser(message));
                } else {
                    running = number;
                    commands.run(command, message);
                    running = IDLE;
                }
            }
        } catch (RuntimeException | OutOfMemoryError fatal) {
            replies.error(Replies.explain(fatal));
            packets.flush();
        }
    }

    private Commands enter(Handshake handshake, Handshake.Request request) throws IOException {
        Session opened = handshake.logIn(request);
        session = opened;
        opened.onKill(this::end);
        if (!request.database().isEmpty()) {
            opened.use(request.database());
        }
        Client client = new Client(opened, link, packets, replies, handshake.capabilities());
        replies.ok(0, client.status());
        packets.flush();
        return new Commands(client, server::statistics);
    }

    private void closeSession() {
        Session open = session;
        session = null;
        if (open != null) {
            open.close();
        }
    }

    /** Called many times a second. Only a command that outlasts one call costs a look at the socket. */
    void watch() {
        long now = running;
        boolean slow = now != IDLE && now == lastSeenRunning;
        lastSeenRunning = now;
        if (link.isExpired() || (slow && link.isDropped())) {
            end();
        }
    }

    void endWhenIdle() {
        ending = true;
        if (running == IDLE) {
            end();
        }
    }

    /** A cancel that comes between two statements is forgotten, so {@link #watch} repeats this while any runs. */
    void end() {
        ending = true;
        link.cut();
        Session open = session;
        if (open != null) {
            open.cancel();
        }
    }
}
