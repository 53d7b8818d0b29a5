package dev.tarn.spark.connect;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Map;

/** Iceberg's reader. Tarn cannot send it: it broadcasts its tables, and Spark unpacks those without a session's jars. */
public record IcebergRuntime() implements Requirement {
    /** Iceberg opens a table by its path through this catalog, which would otherwise look for a Hive Metastore. */
    private static final String CATALOG = "spark.sql.catalog.default_iceberg";

    @Override
    public void install(SparkSession session) {
        if (!session.hasStaticMethod("org.apache.iceberg.IcebergBuild", "version")) {
            throw new TarnException(
                    ErrorCode.SPARK,
                    "Spark " + session.version() + " at " + session.address()
                            + " lacks Iceberg, through which it reads Tarn's tables",
                    "Start it with the iceberg-spark-runtime jar for that version, as docs/spark.md shows.");
        }
        session.set(Map.of(
                CATALOG,
                "org.apache.iceberg.spark.SparkCatalog",
                CATALOG + ".type",
                "hadoop",
                CATALOG + ".warehouse",
                "file:///unused",
                CATALOG + ".cache-enabled",
                "false"));
    }
}
