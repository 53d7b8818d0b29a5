package dev.tarn.session.statements;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.InputStream;

/** How a statement asks its client for a file. The bytes come once, so a statement asks at most once. */
public interface ClientFiles {
    /** For a session whose client has no way to send one. */
    ClientFiles NONE = name -> {
        throw new TarnException(
                ErrorCode.LOCAL_FILES_OFF,
                "This client does not allow loading local files",
                "Use a MySQL client with --local-infile, or allowLoadLocalInfile in JDBC.");
    };

    /** The stream needs no closing. It fails, rather than ends, if the client goes away. */
    InputStream open(String name) throws IOException;
}
