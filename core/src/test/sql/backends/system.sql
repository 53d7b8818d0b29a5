ALTER SYSTEM ADD BACKEND "${TMP}/b", "${TMP}/c" PROPERTIES ("tag.location" = "east", "storage_medium" = "ssd");
SHOW BACKENDS;
--~ {"location" : "east"}
ALTER SYSTEM ADD BACKEND "${TMP}/b/";
--! Same backend already exists
ALTER SYSTEM ADD BACKEND "${TMP}/b/inside";
--! overlaps the backend 2
ALTER SYSTEM ADD BACKEND "be1.example.com:9050";
--! is neither an absolute path nor an S3 URL
CREATE CATALOG above PROPERTIES ("type" = "filesystem", "path" = "${TMP}");
CREATE TABLE above.used AS SELECT 1 AS k;
ALTER SYSTEM ADD BACKEND "${TMP}/used";
--! is not empty
ALTER SYSTEM ADD BACKEND "${TMP}/d" PROPERTIES ("storage_medium" = "tape");
--! Invalid storage medium 'tape'
ALTER SYSTEM ADD BACKEND "${TMP}/d" PROPERTIES ("tag.location" = "a b");
--! is no tag
ALTER SYSTEM ADD BACKEND "${TMP}/d" PROPERTIES ("tag.locaton" = "a");
--! Did you mean 'tag.location'
ALTER SYSTEM ADD BACKEND "s3://bucket/tarn";
--! 's3.access_key' is missing
-- All or none: the first of these can still be added.
ALTER SYSTEM ADD BACKEND "${TMP}/d", "${TMP}/c";
--! Same backend already exists
ALTER SYSTEM ADD BACKEND "${TMP}/d";
ALTER SYSTEM DROP BACKEND "${TMP}/d";
ALTER SYSTEM DROP BACKEND "${TMP}/d";
--! does not exist

-- No change may leave a table without the backends that it asks for.
CREATE TABLE t (k INT) DISTRIBUTED BY HASH(k) BUCKETS 2 PROPERTIES ("replication_allocation" = "tag.location.east: 2", "storage_medium" = "SSD");
INSERT INTO t VALUES (1), (2), (3);
ALTER SYSTEM MODIFY BACKEND "2" SET ("tag.location" = "west");
--! Too few backends would be left for default.t
ALTER SYSTEM MODIFY BACKEND 2 SET ("storage_medium" = "HDD");
--! which needs tag.location.east: 2 on SSD
ALTER SYSTEM DECOMMISSION BACKEND "${TMP}/b";
--! Too few backends would be left
ALTER SYSTEM DROP BACKEND 2, 3;
--! No other live backend has 1 of the files
ALTER SYSTEM MODIFY BACKEND 1 SET ("tag.location" = "east", "storage_medium" = "SSD");
ALTER SYSTEM DROP BACKEND 2;
ADMIN REPAIR TABLE t;
SHOW REPLICA DISTRIBUTION FROM t WHERE ReplicaNum != 2 OR ReplicaSize = 0;
--> (no rows)
ALTER SYSTEM DROP BACKEND 3;
SHOW REPLICA STATUS FROM t WHERE Status != "OK" ORDER BY TabletId LIMIT 1;
--~ MISSING
SELECT sum(k) FROM t;
--> 6
ALTER SYSTEM DROPP BACKEND 1;
--! would have no backend left
ALTER SYSTEM DECOMMISSION BACKEND 1;
--! would have no backend left

-- No path from SQL reaches into a backend.
ALTER SYSTEM ADD BACKEND "${TMP}/e";
CREATE TABLE above.e.tables.x AS SELECT 1 AS k;
--! is among the warehouse's own files

ALTER SYSTEM ADD FOLLOWER "fe2:9010";
--! ALTER SYSTEM ADD FOLLOWER is not supported
ADMIN CANCEL REPAIR TABLE t;
--! ADMIN CANCEL is not supported
