/**
 * The objects that other engines keep in the catalog, as plain records, with Hive's rules for them and for their
 * directories. {@link dev.tarn.catalog.hive.Hive} is the way in. Nothing here changes Tarn's own tables or accounts.
 */
package dev.tarn.catalog.hive;
