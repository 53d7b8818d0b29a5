package dev.tarn.upkeep;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Longs;
import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rejected rows of loads, one file each, in a folder for each hour. A log's name says whose it is. */
public final class ErrorLogs {
    private static final long HOURS_KEPT = 48;
    private static final Pattern NAME = Pattern.compile("(\\d{1,12})-(\\d{1,18})-[-0-9a-f]{36}");

    private final Path folder;
    private final InstantSource clock;

    public ErrorLogs(Path dataDirectory, InstantSource clock) {
        this.folder = dataDirectory.resolve(OwnFiles.ERROR_LOGS);
        this.clock = clock;
    }

    /** Gives the log's name. */
    public String write(long userId, String text) {
        long hour = hour();
        String name = hour + "-" + userId + "-" + UUID.randomUUID();
        try {
            Files.createDirectories(folder.resolve(Long.toString(hour)));
            Disk.makePrivate(folder);
            Files.write(folder.resolve(hour + "/" + name), text.getBytes(StandardCharsets.UTF_8));
            return name;
        } catch (IOException failure) {
            throw Disk.failure("write an error log in " + folder, failure);
        }
    }

    /** {@code checkOwner} is given the id of the log's user, and throws if the reader may not see that user's. */
    public Optional<String> read(String name, LongConsumer checkOwner) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            return Optional.empty();
        }
        checkOwner.accept(Long.parseLong(parts.group(2)));
        Path file = folder.resolve(parts.group(1)).resolve(name);
        try {
            return isExpired(parts.group(1)) || !Files.exists(file)
                    ? Optional.empty()
                    : Optional.of(Files.readString(file));
        } catch (IOException failure) {
            throw Disk.failure("read " + file, failure);
        }
    }

    void expire() {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (Stream<Path> hours = Files.list(folder)) {
            for (Path hour : hours.toList()) {
                if (isExpired(String.valueOf(hour.getFileName()))) {
                    MoreFiles.deleteRecursively(hour, RecursiveDeleteOption.ALLOW_INSECURE);
                }
            }
        } catch (IOException failure) {
            throw Disk.failure("delete old error logs in " + folder, failure);
        }
    }

    private boolean isExpired(String folderName) {
        Long hour = Longs.tryParse(folderName);
        return hour != null && hour < hour() - HOURS_KEPT;
    }

    private long hour() {
        return Duration.ofMillis(clock.millis()).toHours();
    }
}
