/** What a table is (columns, keys, partitions, buckets, properties) and the rules that it must keep. No I/O. */
package dev.tarn.schema;
