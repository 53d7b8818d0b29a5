-- A transaction does not conflict with the partitions that its own rows make.
CREATE TABLE a (city VARCHAR(8) NOT NULL, n INT) UNIQUE KEY(city)
AUTO PARTITION BY LIST (city) () DISTRIBUTED BY HASH(city) BUCKETS 1;
INSERT INTO a VALUES ('oslo', 1);
BEGIN;
DELETE FROM a;
INSERT INTO a VALUES ('rome', 1);
UPDATE a SET n = n + 1;
COMMIT;
SELECT * FROM a;
--> rome	2

-- MERGE never writes to a temporary partition, even where the table has no other.
CREATE TABLE m (k INT, n INT) UNIQUE KEY(k) PARTITION BY RANGE (k) () DISTRIBUTED BY HASH(k) BUCKETS 1;
ALTER TABLE m ADD TEMPORARY PARTITION redo VALUES LESS THAN (9);
MERGE INTO m USING (SELECT 1 AS k) s ON m.k = s.k WHEN NOT MATCHED THEN INSERT VALUES (s.k, 1);
--! partition
SELECT count(*) FROM m TEMPORARY PARTITION (redo);
--> 0

-- The only partition of a table follows its name.
CREATE TABLE x (k INT);
CREATE TABLE y (k INT);
INSERT INTO x VALUES (1);
ALTER TABLE x REPLACE WITH TABLE y;
SELECT k FROM y PARTITION (y);
--> 1
DROP TABLE y;
RECOVER TABLE y AS z;
SELECT k FROM z PARTITION (z);
--> 1

-- Conditions that leave no scan to speak of.
CREATE TABLE s (k INT, n INT SUM) AGGREGATE KEY(k);
INSERT INTO s VALUES (1, 1), (2, 1), (3, 1);
DELETE FROM s WHERE false;
DELETE FROM s WHERE k IN (SELECT k FROM z);
DELETE FROM s USING z, (SELECT 2 AS k) two WHERE s.k = two.k;
SELECT k FROM s;
--> 3

-- A write that may not make partitions makes none, so it fails the second time too.
CREATE TABLE b (city VARCHAR(8) NOT NULL) AUTO PARTITION BY LIST (city) (PARTITION oslo VALUES IN ('oslo'));
INSERT INTO b PARTITION (oslo) VALUES ('rome');
--! no partition
INSERT OVERWRITE TABLE b PARTITION (*) VALUES ('rome');
--! enable_auto_create_when_overwrite
INSERT OVERWRITE TABLE b PARTITION (*) VALUES ('rome');
--! enable_auto_create_when_overwrite

-- A partition comes back after changes that wrote no file, and not after one that did.
CREATE TABLE r (k INT, n INT) DUPLICATE KEY(k) PARTITION BY RANGE (k) ();
ALTER TABLE r ADD PARTITIONS FROM (0) TO (20) INTERVAL 10;
INSERT INTO r VALUES (1, 1), (11, 1);
ALTER TABLE r DROP PARTITION p_0_10, DROP PARTITION p_10_20;
ALTER TABLE r ADD COLUMN added INT DEFAULT '7', MODIFY COLUMN n BIGINT;
RECOVER PARTITION p_0_10 FROM r;
SELECT * FROM r;
--> 1	1	7
ALTER TABLE r ADD COLUMN second INT KEY AFTER k;
RECOVER PARTITION p_10_20 FROM r;
--! have changed

-- A light DELETE leaves no tombstone for a late row to lose to.
CREATE TABLE l (k INT, n INT) UNIQUE KEY(k)
PROPERTIES ('function_column.sequence_col' = 'n', 'enable_mow_light_delete' = 'true', 'store_row_column' = 'true');
INSERT INTO l VALUES (1, 5);
DELETE FROM l WHERE k = 1;
INSERT INTO l VALUES (1, 4);
SELECT n FROM l;
--> 4
