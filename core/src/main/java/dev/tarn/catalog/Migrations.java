package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.logging.Log;
import org.flywaydb.core.api.logging.LogCreator;
import org.flywaydb.core.api.resource.LoadableResource;
import org.flywaydb.core.internal.resource.StringResource;
import org.jspecify.annotations.Nullable;

/** Brings the catalog's tables to the current format. Only this class names Flyway, so that other starts never load it. */
final class Migrations {
    private Migrations() {}

    static void run(Dialect dialect, Clock clock) {
        try {
            Flyway.configure(Migrations.class.getClassLoader())
                    .dataSource(dialect.migrationSource())
                    .resourceProvider(new Scripts(dialect))
                    .javaMigrationClassProvider(List::of)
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
                            "Cannot set up the catalog " + dialect + ": " + failure.getMessage(),
                            "Check that it is empty or Tarn's own, that Tarn may write to it, and that its disk has room.")
                    .because(failure);
        }
    }

    /** The same scripts for every database, as its dialect adapts them. */
    private record Scripts(Dialect dialect) implements ResourceProvider {
        @Override
        public @Nullable LoadableResource getResource(String name) {
            return null;
        }

        @Override
        public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
            return MigrationScripts.NAMES.stream()
                    .filter(name -> name.startsWith(prefix))
                    .map(this::load)
                    .toList();
        }

        private LoadableResource load(String name) {
            return new StringResource(dialect.adapt(MigrationScripts.text(name))) {
                @Override
                public String getFilename() {
                    return name;
                }

                @Override
                public String getRelativePath() {
                    return name;
                }
            };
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
