package dev.tarn.mysql;

import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a statement, during which the session may ask the client for a file. */
final class Runner {
    private final Client client;
    private volatile @Nullable LocalFile file;

    Runner(Client client) {
        this.client = client;
        if (Capability.has(client.capabilities(), Capability.LOCAL_FILES)) {
            client.session().onLocalFile(this::open);
        }
    }

    Result run(Supplier<Result> statement) throws IOException {
        try {
            return statement.get();
        } finally {
            LocalFile asked = file;
            file = null;
            if (asked != null) {
                asked.drain();
            }
        }
    }

    private InputStream open(String name) throws IOException {
        if (file != null) {
            throw new IllegalStateException("A statement asked for its file twice");
        }
        LocalFile asked =
                new LocalFile(name, client.packets(), client.link(), client.seconds(SystemVariable.NET_READ_TIMEOUT));
        file = asked;
        return asked;
    }
}
