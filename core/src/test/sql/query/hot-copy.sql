-- Reads that go through a hot copy, after each kind of change.
SET hot_copy = 'always';
CREATE TABLE t (k INT, day DATE, v BIGINT, note STRING) UNIQUE KEY (k, day)
PARTITION BY RANGE (day) (FROM ('2025-01-01') TO ('2025-01-21') INTERVAL 1 DAY) DISTRIBUTED BY HASH (k) BUCKETS 2;
INSERT INTO t SELECT number, date_add('2025-01-01', INTERVAL number % 20 DAY), 1, concat('n', number) FROM numbers('number' = '2000');
SELECT count(*), sum(v) FROM t WHERE day < '2025-01-03';
--> 200	200
SELECT count(*), sum(v) FROM t;
--> 2000	2000
-- Partitions that are not neighbours in the copy, as few ranges and as many.
SELECT count(*) FROM t PARTITION (p_20250101, p_20250105);
--> 200
SELECT count(*) FROM t PARTITION (p_20250101, p_20250103, p_20250105, p_20250107, p_20250109, p_20250111, p_20250113, p_20250115, p_20250117, p_20250119);
--> 1000
-- Replaced and deleted rows leave it.
INSERT INTO t SELECT k, day, 10, note FROM t WHERE k < 200;
DELETE FROM t WHERE k >= 1900;
SELECT count(*), sum(v), max(note) FROM t;
--> 1900	3700	n999
-- A transaction sees its own deletes, which the copy must not take over.
BEGIN;
DELETE FROM t WHERE k < 100;
SELECT count(*), sum(v) FROM t;
--> 1800	2700
ROLLBACK;
SELECT count(*), sum(v) FROM t;
--> 1900	3700
OPTIMIZE TABLE t;
SELECT count(*), sum(v) FROM t;
--> 1900	3700
ALTER TABLE t DROP PARTITION p_20250102;
SELECT count(*), sum(v) FROM t;
--> 1805	3515
RECOVER PARTITION p_20250102 FROM t;
SELECT count(*), sum(v) FROM t;
--> 1900	3700
ALTER TABLE t ADD COLUMN extra INT DEFAULT '7';
ALTER TABLE t MODIFY COLUMN v STRING;
SELECT sum(extra), max(v) FROM t;
--> 13300	10
TRUNCATE TABLE t;
SELECT count(*) FROM t;
--> 0

-- Runs that merge on reading.
CREATE TABLE totals (k INT, n BIGINT SUM, latest STRING REPLACE) AGGREGATE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO totals SELECT number, 1, 'a' FROM numbers('number' = '500');
INSERT INTO totals SELECT number, 2, 'b' FROM numbers('number' = '300');
SELECT latest, count(*), sum(n) FROM totals GROUP BY latest ORDER BY latest;
--> a	200	200
--> b	300	900

-- Zeros keep their signs.
CREATE TABLE zeros (k INT, x DOUBLE, y FLOAT) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO zeros VALUES (1, '0', '-0'), (2, '-0', '0');
SELECT x, y FROM zeros ORDER BY k;
--> 0	-0
--> -0	0
