package dev.tarn.cli;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.S3Connection;
import dev.tarn.storage.S3Place;
import dev.tarn.storage.Store;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that takes a directory or an S3 URL. */
final class PlaceOptions {
    @Option(
            names = "--s3",
            paramLabel = "FILE",
            description =
                    "For an s3:// URL: a file of lines such as s3.access_key = KEY, as CREATE CATALOG names them.")
    private @Nullable Path s3;

    Store open(String location) {
        if (!S3Place.isUrl(location)) {
            if (location.contains("://")) {
                throw invalid("'" + location + "' is neither a directory nor an s3:// URL", "Give one of them.");
            }
            return new LocalStore(Path.of(location));
        }
        if (s3 == null) {
            throw invalid(location + " needs an address and keys", "Name a file of them with --s3.");
        }
        return Store.inS3(location, read(s3));
    }

    /** No message quotes the file, which holds secrets. */
    private static Map<String, String> read(Path file) {
        List<String> lines;
        try {
            lines = Files.readAllLines(file);
        } catch (IOException failure) {
            throw invalid("Cannot read '" + file + "'", "Name a readable file of UTF-8 text.")
                    .because(failure);
        }
        Map<String, String> properties = new HashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index)
                    .replace("\uFEFF", "")
                    .replaceFirst("(^|\\s)#.*", "")
                    .strip();
            if (line.isEmpty()) {
                continue;
            }
            List<String> parts = Splitter.on('=')
                    .limit(2)
                    .trimResults(CharMatcher.whitespace().or(CharMatcher.anyOf("\"'")))
                    .splitToList(line);
            if (parts.size() < 2
                    || !S3Connection.PROPERTIES.contains(parts.get(0))
                    || properties.put(parts.get(0), parts.get(1)) != null) {
                throw invalid(
                        "Line " + (index + 1) + " of " + file + " is not a new S3 property",
                        "Write name = value, once for each of " + String.join(", ", S3Connection.PROPERTIES)
                                + " that you need.");
            }
        }
        return properties;
    }

    private static TarnException invalid(String reason, String fix) {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, reason, fix);
    }
}
