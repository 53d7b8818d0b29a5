CREATE TABLE t (k INT, v INT) UNIQUE KEY(k);
INSERT INTO t VALUES (1, 1), (2, 2);
ALTER TABLE t ENABLE FEATURE "SEQUENCE_LOAD";
--! needs the type of the sequence
ALTER TABLE t ENABLE FEATURE "SEQUENCE_LOAD" WITH PROPERTIES ("function_column.sequence_type" = "int");
INSERT INTO t (k, v, __DORIS_SEQUENCE_COL__) VALUES (1, 10, 5);
INSERT INTO t (k, v, __DORIS_SEQUENCE_COL__) VALUES (1, 11, 4);
INSERT INTO t VALUES (2, 20);
--! need to specify the sequence column
SET require_sequence_in_insert = false;
INSERT INTO t VALUES (1, 12), (2, 20);
SELECT k, v, __DORIS_SEQUENCE_COL__ FROM t ORDER BY k;
--> 1	10	5
--> 2	20	NULL
ALTER TABLE t ENABLE FEATURE "SEQUENCE_LOAD" WITH PROPERTIES ("function_column.sequence_type" = "date");
--! already
ALTER TABLE t ENABLE FEATURE "BATCH_DELETE";
--! already
ALTER TABLE t ENABLE FEATURE "TURBO";
--! Unknown feature

-- A declared sequence column answers to the hidden one's name too.
CREATE TABLE feed (k INT, at INT) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_col" = "at");
INSERT INTO feed VALUES (1, 7);
SELECT *, f.__DORIS_SEQUENCE_COL__ FROM feed f WHERE __DORIS_SEQUENCE_COL__ = at;
--> 1	7	7

CREATE TABLE parts (k INT) PARTITION BY RANGE(k) (PARTITION old VALUES LESS THAN (10)) DISTRIBUTED BY HASH(k) BUCKETS 2;
ALTER TABLE parts ENABLE FEATURE "UPDATE_FLEXIBLE_COLUMNS";
--! needs a UNIQUE table with merge-on-write
ALTER TABLE parts MODIFY DISTRIBUTION DISTRIBUTED BY HASH(k) BUCKETS 5;
ALTER TABLE parts ADD PARTITION fresh VALUES LESS THAN (20);
SHOW CREATE TABLE parts;
--~ ("10")) ("buckets" = "2")
--~ BUCKETS 5
SHOW PARTITIONS FROM parts WHERE Buckets = 5;
--~ fresh
ALTER TABLE parts MODIFY DISTRIBUTION DISTRIBUTED BY RANDOM BUCKETS 5;
--! only in the number of buckets
ALTER TABLE t MODIFY DISTRIBUTION DISTRIBUTED BY HASH(k) BUCKETS 5;
--! Only a partitioned table
