package dev.tarn.spark.sql;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.Read;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.SubqueryAlias;
import org.jspecify.annotations.Nullable;

/**
 * Files that Spark opens with one of its readers.
 *
 * @param schema empty where the files state it
 */
record Input(String format, List<String> paths, String schema, Map<String, String> options) {
    static final String ICEBERG = "iceberg";

    private static final Pattern GLOB_CHARACTER = Pattern.compile("[{}\\[\\]*?\\\\]");
    private static final int MOST_PATHS_SHOWN = 10;

    /** The Iceberg view of one of Tarn's tables. */
    static Input view(String metadataLocation) {
        return new Input(ICEBERG, List.of(metadataLocation), "", Map.of());
    }

    /** Iceberg would otherwise answer min and max from the files' bounds, which need not be values of the table. */
    static Input iceberg(String metadataLocation, @Nullable Long snapshot) {
        Map<String, String> options = new TreeMap<>(Map.of("aggregate-push-down-enabled", "false"));
        if (snapshot != null) {
            options.put("versionAsOf", snapshot.toString());
        }
        return new Input(ICEBERG, List.of(metadataLocation), "", options);
    }

    /** Spark would otherwise take their folders as columns. */
    static Input parquet(List<String> paths, String schema) {
        return new Input(
                "parquet",
                paths,
                schema,
                new TreeMap<>(Map.of(
                        "recursiveFileLookup", "true",
                        "datetimeRebaseMode", "CORRECTED",
                        "int96RebaseMode", "CORRECTED")));
    }

    Relation relation(String name) {
        Read.DataSource.Builder source = Read.DataSource.newBuilder()
                .setFormat(format)
                .addAllPaths(Lists.transform(paths, this::literal))
                .setSchema(schema)
                .putAllOptions(options);
        Relation read = Relation.newBuilder()
                .setRead(Read.newBuilder().setDataSource(source))
                .build();
        return Relation.newBuilder()
                .setSubqueryAlias(SubqueryAlias.newBuilder().setAlias(name).setInput(read))
                .build();
    }

    /** Iceberg takes what follows a path's last # as options, and Spark's own readers take a path as a pattern. */
    private String literal(String path) {
        if (format.equals(ICEBERG)) {
            return path.contains("#") ? path + "#table" : path;
        }
        return GLOB_CHARACTER.matcher(path).replaceAll("\\\\$0");
    }

    Stream<String> lines(String name) {
        String head = "VIEW " + name + (schema.isEmpty() ? "" : " (" + schema + ")") + " USING " + format
                + (options.isEmpty() ? "" : " " + options);
        Stream<String> rest = paths.size() > MOST_PATHS_SHOWN
                ? Stream.of("and " + (paths.size() - MOST_PATHS_SHOWN) + " more files")
                : Stream.empty();
        return Stream.concat(
                Stream.of(head),
                Stream.concat(paths.stream().limit(MOST_PATHS_SHOWN), rest).map(path -> "  " + path));
    }
}
