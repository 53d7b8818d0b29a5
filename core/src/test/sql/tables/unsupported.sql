-- A clause that Tarn cannot honour is checked like any other, and then refused by name.
CREATE TABLE t (k INT, v INT) UNIQUE KEY(k) DISTRIBUTED BY HASH(v);
--! 'v' is not key column
CREATE TABLE t (k INT, v INT) UNIQUE KEY(k) PARTITION BY RANGE(v) ();
--! 'v' is not key column
CREATE TABLE t (k INT, v INT) UNIQUE KEY(k) DISTRIBUTED BY RANDOM;
--! cannot have RANDOM distribution
CREATE TABLE t (k INT, v DOUBLE) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_col" = "v");
--! integer or date column
CREATE TABLE t (k INT, v INT) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_col" = "v", "function_column.sequence_type" = "int");
--! excludes
CREATE TABLE t (k INT) PROPERTIES ("enable_unique_key_merge_on_write" = "true");
--! only for tables with UNIQUE KEY
CREATE TABLE t (k INT, v INT SUM) DUPLICATE KEY(k);
--! cannot have an aggregation type
CREATE TABLE t (k INT, v INT SUM, w INT);
--! 'w' is a value column of an AGGREGATE table
CREATE TABLE t (k INT, v DATE SUM);
--! SUM, which is not compatible with date
CREATE TABLE t (k INT, v INT REPLACE_IF_NOT_NULL NOT NULL) DISTRIBUTED BY HASH(k);
--! must be nullable
CREATE TABLE t (k INT, v INT REPLACE);
--! cannot have RANDOM distribution
CREATE TABLE t (k INT, v INT SUM) PROPERTIES ("bloom_filter_columns" = "v");
--! is aggregated
-- Rollups.
CREATE TABLE t (a INT, b INT) ROLLUP (r (b, c));
--! Unknown column 'c' in rollup 'r'
CREATE TABLE t (a INT, b INT) ROLLUP (T (b, a));
--! has the name of the table
CREATE TABLE t (a INT, b INT) ROLLUP (r (a));
--! useless
CREATE TABLE t (a INT, b INT, v INT SUM) ROLLUP (r (v, a));
--! keys before values
CREATE TABLE t (a INT, b INT, v INT) UNIQUE KEY(a, b) ROLLUP (r (b, v));
--! needs all keys
-- Partitions and buckets.
CREATE TABLE t (d DATE) AUTO PARTITION BY RANGE (date_trunc(d, 'day')) ();
--! one NOT NULL date column
CREATE TABLE t (d DATE NOT NULL) AUTO PARTITION BY RANGE (date_trunc(d, 'decade')) ();
--! Unknown time unit 'decade'
CREATE TABLE t (d DATE) PARTITION BY RANGE(d) () PROPERTIES ("dynamic_partition.enable" = "true", "dynamic_partition.time_unit" = "DAY");
--! dynamic_partition.end is missing
CREATE TABLE t (d DATE) PARTITION BY RANGE(d) () PROPERTIES ("dynamic_partition.time_unit" = "MONTH", "dynamic_partition.end" = "1",
  "dynamic_partition.prefix" = "p", "dynamic_partition.create_history_partition" = "true");
--! the history has no start
CREATE TABLE t (d DATE) PARTITION BY RANGE(d) () PROPERTIES ("dynamic_partition.time_unit" = "DAY", "dynamic_partition.end" = "501",
  "dynamic_partition.prefix" = "p");
--! more than 500
CREATE TABLE t (k INT) DISTRIBUTED BY HASH(k) BUCKETS 2 PROPERTIES ("estimate_partition_size" = "10G");
--! only for BUCKETS AUTO
CREATE TABLE t (k INT) DISTRIBUTED BY RANDOM BUCKETS 2 PROPERTIES ("colocate_with" = "g");
--! needs hash distribution
-- Columns.
CREATE TABLE t (k INT NOT NULL AUTO_INCREMENT);
--! Make it BIGINT NOT NULL
CREATE TABLE t (k BIGINT NOT NULL AUTO_INCREMENT, j BIGINT NOT NULL AUTO_INCREMENT);
--! at most one
CREATE TABLE t (k INT, seen DATETIME DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP);
--! needs a UNIQUE table with merge-on-write
CREATE TABLE t (k INT, doc JSON DEFAULT "{}");
--! invalid default value
-- Other kinds of table, and other storage.
CREATE TABLE t (k INT) ENGINE=mysql PROPERTIES ("host" = "example");
--! ENGINE=mysql is not supported
CREATE EXTERNAL TABLE t (k INT);
--! EXTERNAL TABLE of Tarn's own kind is not supported
CREATE TEMPORARY TABLE t (k INT);
--! TEMPORARY TABLE is not supported
CREATE TABLE t (k INT) PROPERTIES ("replication_num" = "1") BROKER PROPERTIES ("user" = "u");
--! BROKER PROPERTIES is not supported
CREATE TABLE t (k INT) PROPERTIES ("storage_medium" = "SSD", "storage_cooldown_time" = "2001-01-01 00:00:00");
--! the time has passed
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (1) ("storage_medium" = "SSD"));
--! Failed to find enough backend
