ALTER SYSTEM ADD BACKEND "${TMP}/2", "${TMP}/3";
CREATE TABLE a (k INT, s VARCHAR(5)) DISTRIBUTED BY HASH(k, s) BUCKETS 4 PROPERTIES ("colocate_with" = "g", "replication_num" = "2");
CREATE TABLE b (id INT, name VARCHAR(50)) DISTRIBUTED BY HASH(id, name) BUCKETS 4 PROPERTIES ("colocate_with" = "g", "replication_num" = "2");

CREATE TABLE bad (k INT, s VARCHAR(5)) DISTRIBUTED BY HASH(k, s) BUCKETS 5 PROPERTIES ("colocate_with" = "g", "replication_num" = "2");
--! Colocate tables must have same bucket num: 5 should be 4
CREATE TABLE bad (k INT, s VARCHAR(5)) DISTRIBUTED BY HASH(k, s) BUCKETS 4 PROPERTIES ("colocate_with" = "g", "replication_num" = "1");
--! Colocate tables must have same replication allocation
CREATE TABLE bad (k INT, s VARCHAR(5)) DISTRIBUTED BY HASH(k) BUCKETS 4 PROPERTIES ("colocate_with" = "g", "replication_num" = "2");
--! Colocate tables distribution columns size must be same: 1 should be 2
CREATE TABLE bad (k BIGINT, s VARCHAR(5)) DISTRIBUTED BY HASH(k, s) BUCKETS 4 PROPERTIES ("colocate_with" = "g", "replication_num" = "2");
--! must have the same data type: BIGINT should be INT
CREATE TABLE bad (k INT, s VARCHAR(5)) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (1) ("buckets" = "2"))
DISTRIBUTED BY HASH(k, s) BUCKETS 4 PROPERTIES ("colocate_with" = "g", "replication_num" = "2");
--! must have same bucket num: 2 should be 4
SHOW TABLES;
--> a
--> b

-- The rules hold for every later change.
ALTER TABLE a SET ("replication_num" = "3");
--! must have same replication allocation
ALTER TABLE a MODIFY PARTITION (*) SET ("replication_num" = "3");
--! must have same replication allocation
CREATE TABLE c (k INT) DISTRIBUTED BY HASH(k) BUCKETS 4 PROPERTIES ("replication_num" = "2");
ALTER TABLE c SET ("colocate_with" = "g");
--! distribution columns size must be same
ALTER COLOCATE GROUP g SET ("replication_num" = "3");
ADMIN REPAIR TABLE a;
SHOW REPLICA DISTRIBUTION FROM b WHERE ReplicaNum != 4;
--> (no rows)
ALTER COLOCATE GROUP h SET ("replication_num" = "3");
--! No table is in the colocation group 'h'
ALTER TABLE b SET ("colocate_with" = "");
ALTER TABLE b SET ("replication_num" = "1");

-- A group belongs to its database, unless its name says otherwise.
CREATE DATABASE other;
CREATE TABLE other.a (k INT) DISTRIBUTED BY HASH(k) BUCKETS 1 PROPERTIES ("colocate_with" = "g");
ALTER TABLE c SET ("colocate_with" = "__global__g");
ALTER TABLE other.a SET ("colocate_with" = "__global__g");
--! must have same bucket num: 1 should be 4
