package dev.tarn.console;

import dev.tarn.http.Exchange;
import dev.tarn.http.Pages;
import dev.tarn.session.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The console of one server. It loads no class and starts no thread until a browser asks for it. */
public final class Console implements Pages, Closeable {
    private final Warehouse warehouse;
    private volatile @Nullable Routes routes;

    public Console(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    @Override
    public void answer(Exchange exchange, List<String> path) throws IOException {
        routes().answer(exchange, path);
    }

    @Override
    public void cancelAll() {
        Optional.ofNullable(routes).ifPresent(open -> open.desks().cancelAll());
    }

    @Override
    public void close() {
        Optional.ofNullable(routes).ifPresent(open -> open.desks().close());
    }

    private synchronized Routes routes() {
        Routes open = routes;
        if (open == null) {
            open = new Routes(new Desks(warehouse, InstantSource.system()));
            routes = open;
        }
        return open;
    }
}
