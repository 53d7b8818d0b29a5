-- What Doris's SHOW CREATE TABLE prints for an ordinary table, with the markers of older releases.
CREATE TABLE `moved` (
  `k` int NULL,
  `d` date NOT NULL
) ENGINE=OLAP
DUPLICATE KEY(`k`)
COMMENT 'OLAP'
PARTITION BY RANGE(`d`)
(PARTITION p1 VALUES [('0000-01-01'), ('2025-03-01')),
PARTITION p2 VALUES [('2025-03-01'), (MAXVALUE)) ("tablet_type" = "disk", "in_memory" = "false"))
DISTRIBUTED BY HASH(`k`) BUCKETS 2
PROPERTIES (
"replication_allocation" = "tag.location.default: 1",
"min_load_replica_num" = "-1",
"is_being_synced" = "false",
"in_memory" = "false",
"storage_medium" = "hdd",
"storage_cooldown_time" = "9999-12-31 23:59:59",
"storage_format" = "V2",
"storage_type" = "COLUMN",
"inverted_index_storage_format" = "V3",
"light_schema_change" = "true",
"disable_auto_compaction" = "false",
"binlog.enable" = "false",
"binlog.ttl_seconds" = "86400",
"binlog.max_bytes" = "9223372036854775807",
"binlog.max_history_nums" = "9223372036854775807",
"enable_single_replica_compaction" = "false",
"group_commit_interval_ms" = "10000",
"group_commit_data_bytes" = "134217728"
);
CREATE TABLE t (k INT) PROPERTIES ("compresion" = "zstd");
--! Unknown properties: 'compresion'
--! Did you mean 'compression'?
CREATE TABLE t (k INT) PROPERTIES ("function_column" = "k");
--! Unknown properties
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (1) ("compression" = "zstd"));
--! Unknown properties
CREATE TABLE t (k INT) PROPERTIES ("compression" = "brotli");
--! unknown compression type 'brotli'
CREATE TABLE t (k INT) PROPERTIES ("storage_format" = "V1");
--! Give one of: v2, v3, default
CREATE TABLE t (k INT) PROPERTIES ("storage_type" = "row");
--! Invalid storage type
CREATE TABLE t (k INT) PROPERTIES ("tablet_type" = "tape");
--! Invalid tablet type
CREATE TABLE t (k INT) PROPERTIES ("in_memory" = "no");
--! Give one of: true, false
-- Replicas.
CREATE TABLE t (k INT) PROPERTIES ("replication_num" = "0");
--! from 1 to 32767
CREATE TABLE t (k INT) PROPERTIES ("replication_num" = "3");
--! replication num should be less than the number of available backends
--! Add backends
--! SET GLOBAL force_replication_num = 1
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (1) ("replication_num" = "2"));
--! available backends
CREATE TABLE t (k INT) PROPERTIES ("replication_allocation" = "tag.location.east: 1");
--! Failed to find enough backend: the tag 'east'
CREATE TABLE t (k INT) PROPERTIES ("replication_allocation" = "default: 1");
--! as in "tag.location.default: 1"
CREATE TABLE t (k INT) PROPERTIES ("replication_num" = "2", "replication_allocation" = "tag.location.default: 1");
--! disagrees
SET GLOBAL force_replication_num = 1;
CREATE TABLE forced (k INT) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (1) ("replication_num" = "2"))
PROPERTIES ("replication_allocation" = "tag.location.east: 2, tag.location.west: 1");
SHOW CREATE TABLE forced;
--~ "replication_allocation" = "tag.location.default: 1"
