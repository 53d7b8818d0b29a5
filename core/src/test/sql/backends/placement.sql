ALTER SYSTEM ADD BACKEND "${TMP}/2", "${TMP}/3", "${TMP}/4";
ALTER SYSTEM ADD BACKEND "${TMP}/5", "${TMP}/6" PROPERTIES ("tag.location" = "far");

-- As many replicas as there are backends, up to three, spread evenly.
CREATE TABLE unstated (k INT) DISTRIBUTED BY HASH(k) BUCKETS 8;
SHOW CREATE TABLE unstated;
--~ "replication_allocation" = "tag.location.default: 3"
SHOW REPLICA DISTRIBUTION FROM unstated WHERE BackendId = 1 AND ReplicaNum = 6;
--~ 25.00 %
SHOW REPLICA DISTRIBUTION FROM unstated WHERE ReplicaNum != if(BackendId <= 4, 6, 0);
--> (no rows)

-- replication_num, and a partition's own.
CREATE TABLE counted (k INT, v INT) PARTITION BY RANGE(k) (
  PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20) ("replication_num" = "4"))
DISTRIBUTED BY HASH(k) BUCKETS 4 ROLLUP (by_v (v)) PROPERTIES ("replication_num" = "2");
SHOW DATA FROM counted;
--> counted	counted	0.000 	24	0	0.000 
--> 	by_v	0.000 	24	0	0.000 
--> 	Total	0.000 	48	NULL	0.000 
SHOW DATA;
--> counted	0.000 	48	0.000 
--> unstated	0.000 	24	0.000 
--> Total	0.000 	72	0.000 
CREATE TABLE bad (k INT) PROPERTIES ("replication_num" = "5");
--! replication num should be less than the number of available backends
CREATE TABLE bad (k INT) PROPERTIES ("replication_num" = "0");
--! Give a whole number from 1

-- A changed count reaches the partitions that had the table's, and "default." only those to come.
INSERT INTO counted SELECT number, number FROM numbers("number" = "20");
ALTER TABLE counted SET ("replication_num" = "3");
ALTER TABLE counted SET ("default.replication_num" = "1");
ALTER TABLE counted ADD PARTITION c VALUES LESS THAN (30);
SHOW PARTITIONS FROM counted WHERE ReplicationNum != CASE PartitionName WHEN 'a' THEN 3 WHEN 'b' THEN 4 ELSE 1 END;
--> (no rows)
INSERT INTO counted VALUES (25, 25);
ALTER TABLE counted MODIFY PARTITION (b, c) SET ("replication_num" = "2");
ADMIN REPAIR TABLE counted;
SHOW DATA FROM counted;
--~ 	56	NULL
SHOW REPLICA STATUS FROM counted WHERE Status != "OK";
--> (no rows)
SELECT count(*), sum(v) FROM counted;
--> 21	215
ALTER TABLE counted MODIFY PARTITION a SET ("replication_num" = "9");
--! replication num should be less
ALTER TABLE counted MODIFY PARTITION a SET ("buckets" = "9");
--! it cannot change once the partition exists
ALTER TABLE counted MODIFY PARTITION z SET ("replication_num" = "1");
--! Unknown partition

-- replication_allocation.
CREATE TABLE tagged (k INT) DISTRIBUTED BY HASH(k) BUCKETS 4
PROPERTIES ("replication_allocation" = "tag.location.default: 1, tag.location.far: 2");
SHOW REPLICA DISTRIBUTION FROM tagged WHERE ReplicaNum != if(BackendId <= 4, 1, 4);
--> (no rows)
INSERT INTO tagged SELECT number FROM numbers("number" = "100");
ALTER TABLE tagged SET ("replication_allocation" = "tag.location.far: 1");
ADMIN REPAIR TABLE tagged;
SHOW REPLICA DISTRIBUTION FROM tagged WHERE ReplicaNum != if(BackendId <= 4, 0, 2) OR (ReplicaSize > 0) != (BackendId > 4);
--> (no rows)
SELECT sum(k) FROM tagged;
--> 4950
CREATE TABLE bad (k INT) PROPERTIES ("replication_allocation" = "tag.location.near: 1");
--! Failed to find enough backend: the tag 'near' needs 1 and has 0
CREATE TABLE bad (k INT) PROPERTIES ("replication_allocation" = "far: 1");
--! Name each tag once

-- Tables that are made with their rows, or that take over files, have every copy at once.
CREATE TABLE copied DISTRIBUTED BY HASH(k) BUCKETS 5 PROPERTIES ("replication_num" = "2") AS SELECT k FROM tagged;
SHOW REPLICA STATUS FROM copied WHERE Status != "OK" OR VersionNum != 1;
--> (no rows)
ALTER TABLE counted DROP PARTITION a;
RECOVER PARTITION a FROM counted;
ADMIN REPAIR TABLE counted PARTITION (a);
SHOW REPLICA STATUS FROM counted PARTITION (a) WHERE Status != "OK";
--> (no rows)
SELECT count(*), sum(v) FROM counted;
--> 21	215
