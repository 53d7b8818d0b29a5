package dev.tarn.session.statements;

import java.io.IOException;
import java.io.InputStream;

/** The bytes of a load. They are asked for once, and only after the load's options and label have been accepted. */
public interface LoadBody {
    /** A stream that waits for a client calls {@code checkCancelled} meanwhile. The load does not close it. */
    InputStream open(Runnable checkCancelled) throws IOException;
}
