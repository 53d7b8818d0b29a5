/**
 * Hive Metastore's Thrift protocol. It translates between Hive's generated classes and
 * {@link dev.tarn.catalog.hive.Hive}, which holds the rules.
 */
package dev.tarn.metastore;
