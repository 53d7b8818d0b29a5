SET time_zone = '+02:00';
CREATE TABLE bad (k INT) PROPERTIES ("storage_medium" = "SSD");
--! Failed to find enough backend: the tag 'default' needs 1 on SSD and has 0
ALTER SYSTEM ADD BACKEND "${TMP}/ssd" PROPERTIES ("storage_medium" = "SSD");

-- storage_medium binds once it is stated. Otherwise HDD comes first.
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (
  PARTITION fast VALUES LESS THAN (1000), PARTITION slow VALUES LESS THAN (2000) ("storage_medium" = "HDD"))
DISTRIBUTED BY HASH(k) BUCKETS 2 PROPERTIES ("storage_medium" = "SSD", "storage_cooldown_time" = "2999-01-01 12:00:00");
INSERT INTO t SELECT number FROM numbers("number" = "2000");
SHOW TABLETS FROM t PARTITION (fast) WHERE BackendId != 2 OR LocalDataSize = 0;
--> (no rows)
SHOW TABLETS FROM t PARTITION (slow) WHERE BackendId != 1 OR LocalDataSize = 0;
--> (no rows)
CREATE TABLE one (k INT) DISTRIBUTED BY HASH(k) BUCKETS 4 PROPERTIES ("replication_num" = "1");
SHOW TABLETS FROM one WHERE BackendId != 1;
--> (no rows)
CREATE TABLE bad (k INT) PROPERTIES ("replication_num" = "2", "storage_medium" = "HDD");
--! needs 2 on HDD and has 1
CREATE TABLE bad (k INT) PROPERTIES ("storage_medium" = "tape");
--! Invalid storage medium 'tape'

-- storage_cooldown_time is a moment, whichever zone reads it.
SET time_zone = 'UTC';
SHOW PARTITIONS FROM t WHERE PartitionName = 'fast';
--~ SSD	2999-01-01 10:00:00
CREATE TABLE bad (k INT) PROPERTIES ("storage_medium" = "SSD", "storage_cooldown_time" = "soon");
--! Give a time such as
ALTER TABLE t MODIFY PARTITION fast SET ("storage_cooldown_time" = "2001-01-01 00:00:00");
--! the time has passed

-- A time to live counts from data_base_time_ms, or else from now.
ALTER TABLE t MODIFY PARTITION fast SET ("storage_cooldown_time" = "1d");
ADMIN REPAIR TABLE t;
SHOW TABLETS FROM t PARTITION (fast) WHERE BackendId != 2;
--> (no rows)
ALTER TABLE t MODIFY PARTITION fast SET ("data_base_time_ms" = "32503680000000");
SHOW PARTITIONS FROM t WHERE PartitionName = 'fast';
--~ SSD	3000-01-02 00:00:00
ALTER TABLE t MODIFY PARTITION fast SET ("data_base_time_ms" = "1000000000000");
ADMIN REPAIR TABLE t;
SHOW PARTITIONS FROM t WHERE PartitionName = 'fast';
--~ HDD	9999-12-31 23:59:59
SHOW TABLETS FROM t WHERE BackendId != 1 OR LocalDataSize = 0;
--> (no rows)
SELECT count(*), sum(k) FROM t;
--> 2000	1999000
CREATE TABLE bad (k INT) PROPERTIES ("data_base_time_ms" = "yesterday");
--! Give a whole number from 0

-- Dynamic partitions stay on SSD for hot_partition_num periods.
CREATE TABLE days (day DATE) PARTITION BY RANGE(day) () DISTRIBUTED BY HASH(day) BUCKETS 1 PROPERTIES (
  "replication_num" = "1", "dynamic_partition.time_unit" = "YEAR", "dynamic_partition.prefix" = "p",
  "dynamic_partition.start" = "-3", "dynamic_partition.end" = "1", "dynamic_partition.create_history_partition" = "true",
  "dynamic_partition.hot_partition_num" = "2");
SHOW REPLICA DISTRIBUTION FROM days WHERE ReplicaNum != if(BackendId = 2, 3, 2);
--> (no rows)

-- With force_replication_num, DDL runs on the backends that there are.
SET GLOBAL force_replication_num = 2;
CREATE TABLE forced (k INT) DISTRIBUTED BY HASH(k) BUCKETS 1 PROPERTIES ("replication_num" = "3", "storage_medium" = "SSD");
SHOW REPLICA DISTRIBUTION FROM forced WHERE ReplicaNum != 1;
--> (no rows)
