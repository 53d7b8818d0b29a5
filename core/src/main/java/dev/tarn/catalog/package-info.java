/**
 * What the warehouse holds, kept in Hive Metastore's tables and Tarn's own beside them. A statement reads one
 * {@link dev.tarn.catalog.Snapshot} and makes its changes through {@link dev.tarn.catalog.Catalog#commit}.
 */
package dev.tarn.catalog;
