package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Clock;
import java.util.Map;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.logging.Log;
import org.flywaydb.core.api.logging.LogCreator;

/** Brings the catalog's tables to the current format. Only this class names Flyway, so that other starts never load it. */
final class Migrations {
    private Migrations() {}

    static void run(SqliteFile database, Clock clock) {
        try {
            Flyway.configure(Migrations.class.getClassLoader())
                    .dataSource(database.dataSource())
                    .locations("classpath:dev/tarn/catalog/migrations")
                    .failOnMissingLocations(true)
                    .table("TARN_MIGRATIONS")
                    .loggers(Silent.class.getName())
                    .placeholders(Map.of(
                            "warehouse_id", UUID.randomUUID().toString(),
                            "now", Long.toString(clock.instant().getEpochSecond())))
                    .load()
                    .migrate();
        } catch (FlywayException failure) {
            throw new TarnException(
                            ErrorCode.STORAGE,
                            "Cannot set up the catalog " + database.path() + ": " + failure.getMessage(),
                            "Check that the file is Tarn's and that its disk has room.")
                    .because(failure);
        }
    }

    /** Keeps Flyway's progress lines from the user's terminal. Its failures arrive as exceptions. */
    public static final class Silent implements LogCreator, Log {
        @Override
        public Log createLogger(Class<?> source) {
            return this;
        }

        @Override
        public void debug(String message) {}

        @Override
        public void info(String message) {}

        @Override
        public void warn(String message) {}

        @Override
        public void error(String message) {}

        @Override
        public void notice(String message) {}

        @Override
        public void error(String message, Exception cause) {}
    }
}
