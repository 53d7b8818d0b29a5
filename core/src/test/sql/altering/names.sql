CREATE DATABASE before_db;
USE before_db;
CREATE TABLE t (k INT, v VARCHAR(9)) PARTITION BY RANGE(k) (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20))
DISTRIBUTED BY HASH(k) BUCKETS 1 PROPERTIES ("schema_version" = "7", "version_info" = "40");
CREATE TABLE whole (k INT) DISTRIBUTED BY HASH(k) BUCKETS 1;
INSERT INTO t VALUES (1, 'x'), (11, 'y');
INSERT INTO whole VALUES (3);
SHOW PARTITIONS FROM t WHERE PartitionName = 'a' AND VisibleVersion = 41;
--~ NORMAL
ALTER TABLE t RENAME PARTITION a b;
--! already used
ALTER TABLE t RENAME PARTITION a low;
SELECT v FROM t PARTITION (low);
--> x
SELECT v FROM t PARTITION (a);
--! partition
ALTER TABLE t RENAME whole;
--! already exists
ALTER TABLE whole RENAME entire;
SELECT * FROM entire PARTITION (entire);
--> 3
SELECT * FROM whole;
--! whole
INSERT INTO entire VALUES (4);
ALTER TABLE entire RENAME TO whole;
SELECT sum(k) FROM whole PARTITION (whole);
--> 7
ALTER DATABASE before_db RENAME default;
--! exists
ALTER DATABASE before_db RENAME after_db;
USE after_db;
SELECT count(*) FROM after_db.t;
--> 2
-- Indexes.
CREATE INDEX by_v ON t (v) USING INVERTED PROPERTIES ("parser" = "english") COMMENT "words";
CREATE INDEX IF NOT EXISTS by_v ON t (k);
CREATE INDEX by_v ON t (k);
--! Duplicate index name
ALTER TABLE t ADD INDEX by_k (k) USING BITMAP;
ALTER TABLE t MODIFY COLUMN v INT;
--! needs a text column
DROP INDEX by_k ON t;
DROP INDEX by_k ON t;
--! does not exist
ALTER TABLE t DROP INDEX IF EXISTS by_k;
ALTER TABLE t RENAME COLUMN v text;
SHOW INDEX FROM t;
--> t		by_v		text						INVERTED	words	("parser" = "english")
ALTER TABLE t ADD COLUMN w INT, DROP COLUMN text;
CREATE INDEX by_v ON t (w);
SHOW CREATE TABLE t;
--~ `w` int NULL
SHOW ALTER TABLE COLUMN ORDER BY JobId DESC LIMIT 1;
--~ 9:0
-- Properties.
ALTER TABLE t SET ("disable_auto_compaction" = "true", "bloom_filter_columns" = "w", "default.replication_num" = "1");
SHOW CREATE TABLE t;
--~ "bloom_filter_columns" = "w",
--~ "disable_auto_compaction" = "true"
ALTER TABLE t SET ("bloom_filter_columns" = "nothing");
--! Unknown column
ALTER TABLE t SET ("compresion" = "zstd");
--! compression
ALTER TABLE t SET ("replication_num" = "3");
--! backend
ALTER TABLE t SET ("enable_unique_key_merge_on_write" = "false");
--! cannot change
