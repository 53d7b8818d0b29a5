package dev.tarn.cli;

import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Root's first password, for a server that must start unattended. It is no flag, as others could read that. */
final class RootPassword {
    @Option(
            names = "--root-password-file",
            paramLabel = "FILE",
            description = "Its first line becomes root's password, if root has none. Default: TARN_ROOT_PASSWORD")
    private @Nullable Path file;

    void giveIfMissing(Warehouse warehouse) {
        if (warehouse.usersWithoutPassword().stream().noneMatch(user -> user.startsWith("'root'@"))) {
            return;
        }
        String password = file == null ? System.getenv().getOrDefault("TARN_ROOT_PASSWORD", "") : read(file);
        if (!password.isEmpty()) {
            try (Session session = warehouse.session()) {
                // The global mode may read quotes and backslashes otherwise.
                session.execute("SET sql_mode = ''");
                session.execute("SET PASSWORD = PASSWORD(" + Names.quoteText(password) + ")");
            }
        }
    }

    private static String read(Path file) {
        String fix = "Name a readable file of UTF-8 text, with the password on its first line.";
        try {
            return Files.readString(file)
                    .replace("\uFEFF", "")
                    .lines()
                    .findFirst()
                    .filter(line -> !line.isBlank())
                    .orElseThrow(() ->
                            new TarnException(ErrorCode.INVALID_ARGUMENT, "'" + file + "' holds no password", fix));
        } catch (IOException failure) {
            throw new TarnException(ErrorCode.INVALID_ARGUMENT, "Cannot read '" + file + "'", fix).because(failure);
        }
    }
}
