/**
 * Iceberg tables. Iceberg's library reads and writes the metadata, and the engine the Parquet files.
 *
 * <p>Values have two forms here. The <em>stored</em> form has the engine's exact counterpart of each Iceberg type, so
 * rewriting a file changes nothing. Queries see Tarn's types, and {@link dev.tarn.lake.iceberg.ValueSql} converts.
 */
package dev.tarn.lake.iceberg;
