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
