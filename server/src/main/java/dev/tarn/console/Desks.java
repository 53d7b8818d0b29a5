package dev.tarn.console;

import dev.tarn.http.Exchange;
import dev.tarn.session.Credential;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.session.Workbench;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** The console's logins, bounded in number and in time. */
final class Desks implements AutoCloseable {
    static final int MOST_PER_USER = 16;
    static final int MOST = 256;
    static final Duration IDLE_LIFE = Duration.ofHours(8);
    private static final Duration LONGEST_LIFE = Duration.ofDays(7);

    private final Warehouse warehouse;
    private final InstantSource clock;
    private final Shelf shelf;
    private final Map<String, Desk> byToken = new ConcurrentHashMap<>();
    private final ScheduledThreadPoolExecutor sweeper =
            new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "tarn-console"));

    Desks(Warehouse warehouse, InstantSource clock) {
        this.warehouse = warehouse;
        this.clock = clock;
        this.shelf = new Shelf(warehouse.scratchFolder().resolve("console"), clock);
        ScheduledFuture<?> unused = sweeper.scheduleWithFixedDelay(this::sweep, 1, 1, TimeUnit.MINUTES);
    }

    Shelf shelf() {
        return shelf;
    }

    /** Gives the token of a new desk. */
    String logIn(String user, String password, String address) {
        Session session = warehouse.login(user, address, Credential.password(password));
        return open(
                session,
                address,
                warehouse.tokens().issue(session, clock.instant().plus(LONGEST_LIFE)));
    }

    /** A desk of its own for another tab of the same login. */
    String branch(Call call) {
        Desk.Login login = call.desk().login();
        return open(warehouse.tokens().login(login.pass(), login.address()), login.address(), login.pass());
    }

    /** The user is logged in afresh, so a dropped user or a new password ends the desk at once. */
    Call admit(String token, Exchange exchange) {
        Desk desk = find(token, exchange.address());
        try {
            return new Call(
                    exchange, desk, warehouse.tokens().login(desk.login().pass(), exchange.address()), shelf);
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.LOGIN_DENIED) {
                throw failure;
            }
            end(desk);
            throw ended();
        }
    }

    Desk find(String token, String address) {
        Desk desk = byToken.get(token);
        if (desk == null || isOver(desk) || !desk.login().address().equals(address)) {
            throw ended();
        }
        desk.touch(clock.instant());
        return desk;
    }

    void end(Desk desk) {
        byToken.remove(desk.owner().token());
        desk.close();
        shelf.removeAll(desk.owner());
    }

    void cancelAll() {
        byToken.values().forEach(Desk::cancelAll);
    }

    void sweep() {
        try {
            byToken.values().stream().filter(this::isOver).forEach(this::end);
            shelf.expire();
        } catch (RuntimeException failure) {
            // The executor would silently drop a job that has thrown.
            LoggerFactory.getLogger(Desks.class).error("The console's clean-up failed", failure);
        }
    }

    @Override
    public void close() {
        sweeper.shutdown();
        byToken.values().forEach(this::end);
    }

    private synchronized String open(Session editor, String address, String pass) {
        try {
            Shelf.Owner owner = new Shelf.Owner(new Workbench(editor).standing().userId(), Shelf.newSecret());
            makeRoom(owner.user());
            byToken.put(owner.token(), new Desk(new Desk.Login(owner, address, pass), editor, clock.instant()));
            return owner.token();
        } catch (RuntimeException failure) {
            editor.close();
            throw failure;
        }
    }

    /** Tabs are closed without a word, so a user's new one takes the place of that user's longest idle one. */
    private void makeRoom(long user) {
        List<Desk> own = byToken.values().stream()
                .filter(desk -> desk.owner().user() == user)
                .toList();
        if (own.size() >= MOST_PER_USER || byToken.size() >= MOST) {
            end(own.stream()
                    .filter(desk -> !desk.isBusy())
                    .min(Comparator.comparing(Desk::used))
                    .orElseThrow(() -> new TarnException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The console has too many sessions: it takes " + MOST + ", and " + MOST_PER_USER
                                    + " of one user",
                            "Log out of one, or end it with KILL.")));
        }
    }

    private boolean isOver(Desk desk) {
        return desk.isKilled() || (!desk.isBusy() && desk.used().plus(IDLE_LIFE).isBefore(clock.instant()));
    }

    private static TarnException ended() {
        return new TarnException(ErrorCode.LOGIN_DENIED, "The session has ended", "Log in again.");
    }
}
