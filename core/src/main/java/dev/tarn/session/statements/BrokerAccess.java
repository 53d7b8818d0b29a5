package dev.tarn.session.statements;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.catalog.Privilege;
import dev.tarn.lake.FileCatalog;
import dev.tarn.lake.hive.HiveDefinition;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.S3Place;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The way to a broker table's files. Its BROKER PROPERTIES declare a catalog under the broker's name, so that keys are
 * kept where no client of the metastore can read them.
 */
final class BrokerAccess {
    private static final Map<String, String> SPELLINGS = Map.of(
            "fs.s3a.access.key", "s3.access_key",
            "fs.s3a.secret.key", "s3.secret_key",
            "fs.s3a.session.token", "s3.session_token",
            "fs.s3a.endpoint", "s3.endpoint",
            "fs.s3a.endpoint.region", "s3.region",
            "fs.s3a.path.style.access", "use_path_style");

    private final StatementContext context;

    BrokerAccess(StatementContext context) {
        this.context = context;
    }

    /** The table's paths, once the user is known to be allowed to use them. */
    List<String> paths(Map<String, String> table, Map<String, String> broker) {
        List<String> paths = HiveDefinition.brokerPaths(table, context.foreign().lake());
        if (broker.isEmpty()) {
            paths.forEach(path -> ExternalTableStatement.permitted(HiveDefinition.folderOf(path), context));
        } else {
            declare(table.getOrDefault("broker_name", ""), paths, broker);
        }
        return paths;
    }

    private void declare(String name, List<String> paths, Map<String, String> broker) {
        context.access().global(Privilege.ADMIN);
        String bucket = paths.get(0).replaceFirst("(?s)^([^/]*//[^/]*).*", "$1");
        if (!S3Place.isUrl(bucket) || !paths.stream().allMatch(path -> Keys.within(bucket, path))) {
            throw TarnException.unsupported(
                    "BROKER PROPERTIES for anything but one S3 bucket",
                    null,
                    "A local path in a catalog of files needs none. Tarn does not reach HDFS.");
        }
        Map<String, String> properties = new HashMap<>();
        broker.forEach((property, value) -> properties.put(SPELLINGS.getOrDefault(property, property), value));
        properties.putAll(Map.of("type", "s3", LakePlace.PATH, bucket));
        LakeCatalog wanted =
                FileCatalog.define(name, "", properties, context.now().toInstant());
        Optional<LakeCatalog> known = context.snapshot().lakeCatalog(name);
        if (known.isEmpty()) {
            Position start = new Position(1, 1);
            CatalogStatements.create(
                    new Statement.CreateCatalog(
                            start, new Identifier(start, name), false, "Declared by BROKER PROPERTIES", properties),
                    context);
        } else if (!FileCatalog.of(known.get())
                .root()
                .equals(FileCatalog.of(wanted).root())) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "The catalog '" + name + "' exists, with another bucket or other keys",
                    "Choose another broker_name, or leave out BROKER PROPERTIES.");
        }
    }
}
