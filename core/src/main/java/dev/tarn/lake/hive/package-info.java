/** The tables that other engines keep in the metastore: their types, formats and files, read and written. */
package dev.tarn.lake.hive;
