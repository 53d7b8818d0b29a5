package dev.tarn.session.statements;

import dev.tarn.catalog.hive.HiveLocations;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.storage.Keys;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.regex.Pattern;

/** Where a user of the REST catalog may put a table. Tarn reads its folder for whoever may read it, so none is shared. */
final class RestLocations {
    private static final String UUID_SUFFIX = "(-[-0-9a-f]{36})?";

    private final StatementContext context;
    private final HiveLocations locations;

    RestLocations(StatementContext context) {
        this.context = context;
        this.locations = context.catalog().hive().locations();
    }

    /** The first commit of a staged table states the location that Tarn chose for it, which takes no more privileges. */
    void requireUsable(HiveName table, String location) {
        String usual = real(context.foreign().lake().defaultLocation(table));
        String real = real(location);
        if (!real.matches(Pattern.quote(usual) + UUID_SUFFIX)) {
            ExternalTableStatement.permitted(location, context);
        }
        if (locations.isTaken(location) || locations.isTaken(real)) {
            throw refusal(location, "another table has files there");
        }
    }

    /** Otherwise a table could take over the rows of one that its user may not read. */
    void requireWithin(String folder, String file) {
        if (!real(file).startsWith(real(folder) + "/")) {
            throw new TarnException(
                    ErrorCode.ACCESS_DENIED,
                    "The file '" + file + "' is not in the table's folder, " + folder,
                    "Keep a table's metadata in its own folder.");
        }
    }

    /** With links followed, in one spelling. */
    private String real(String location) {
        return locations
                .find(location, context.snapshot().lakeCatalogs())
                .map(found -> Keys.join(found.root().location(), found.key()))
                .orElseThrow(() -> refusal(location, "it is outside the Hive directory and every catalog"));
    }

    private static TarnException refusal(String location, String why) {
        return new TarnException(
                ErrorCode.ACCESS_DENIED,
                "The location '" + location + "' cannot be used: " + why,
                "State none, or a new folder in a catalog that CREATE CATALOG has declared.");
    }
}
