package dev.tarn.spark.connect;

import static java.util.Map.entry;

import java.util.Map;

/** The settings on which the meaning of Tarn's SQL rests, whatever the cluster's own are. */
final class SessionSettings {
    static final Map<String, String> PINNED = Map.ofEntries(
            entry("spark.sql.ansi.enabled", "true"),
            entry("spark.sql.ansi.enforceReservedKeywords", "false"),
            entry("spark.sql.session.timeZone", "UTC"),
            entry("spark.sql.timestampType", "TIMESTAMP_NTZ"),
            entry("spark.sql.datetime.java8API.enabled", "true"),
            entry("spark.sql.legacy.timeParserPolicy", "CORRECTED"),
            entry("spark.sql.caseSensitive", "true"),
            entry("spark.sql.parser.escapedStringLiterals", "false"),
            entry("spark.sql.variable.substitute", "false"),
            entry("spark.sql.crossJoin.enabled", "true"),
            entry("spark.sql.legacy.parser.havingWithoutGroupByAsWhere", "false"),
            entry("spark.sql.decimalOperations.allowPrecisionLoss", "false"),
            entry("spark.sql.cteRecursionRowLimit", "-1"),
            entry("spark.sql.parquet.fieldId.read.enabled", "false"),
            entry("spark.sql.parquet.int96TimestampConversion", "false"),
            // Left to itself, a cluster may skip files that it cannot read.
            entry("spark.sql.files.ignoreMissingFiles", "false"),
            entry("spark.sql.files.ignoreCorruptFiles", "false"),
            // A task that gives other rows when it runs again would otherwise lose some and repeat others.
            entry("spark.sql.shuffle.orderIndependentChecksum.enabled", "true"),
            entry("spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", "true"),
            // Tarn's paths have no scheme, and would otherwise be looked up in HDFS.
            entry("fs.defaultFS", "file:///"),
            entry("spark.sql.execution.arrow.compression.codec", "none"),
            entry("spark.sql.execution.arrow.useLargeVarTypes", "false"),
            entry("spark.sql.connect.enrichError.enabled", "true"),
            entry("spark.sql.connect.serverStacktrace.enabled", "false"));

    private SessionSettings() {}
}
