package dev.tarn.mysql;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** @param stopTimeout how long running statements may go on when the server closes */
public record MysqlSettings(
        int maxConnections,
        Duration loginTimeout,
        Duration stopTimeout,
        @Nullable Tls tls) {}
