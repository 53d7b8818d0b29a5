-- Look-ups by key, from row files and from rows that the catalog holds.
SET hot_copy = 'always';
CREATE TABLE t (shop VARCHAR(9), id BIGINT, amount DECIMAL(9,2), seen DATETIME(3), ratio FLOAT, tags ARRAY<INT>, revision INT)
UNIQUE KEY (shop, id) DISTRIBUTED BY HASH (id) BUCKETS 2 PROPERTIES ("function_column.sequence_col" = "revision");
INSERT INTO t SELECT concat('é', number % 3), number, number / 4, '2025-01-01 10:00:00.250', 0.1, [1], 1 FROM numbers('number' = '1000');
SELECT amount, id AS again, seen, ratio, shop FROM t WHERE id = 301 AND 'é1' = shop;
--> 75.25	301	2025-01-01 10:00:00.250	0.1	é1
SELECT id FROM t WHERE shop = 'é0' AND id IN (0, 0, 1, NULL, 1002);
--> 0
SELECT id FROM t WHERE shop = 'é0' AND id = 999 AND amount = 1;
SELECT id FROM t WHERE shop = 'é0' AND id = 999 AND id = 3;
SELECT id FROM t WHERE shop = 'é0' AND id = 999 LIMIT 0;
SELECT id FROM t WHERE shop = 'é0' AND id = 2.5;
SELECT tags, amount + 1 FROM t WHERE shop = 'é0' AND id = 999;
--> [1]	250.75
INSERT INTO t VALUES ('é1', 301, 1, NULL, NULL, NULL, 2);
DELETE FROM t WHERE shop = 'é1' AND id = 304;
SELECT amount, seen FROM t WHERE shop = 'é1' AND id IN (301, 304);
--> 1.00	NULL
ALTER TABLE t ADD COLUMN extra INT DEFAULT '7';
SELECT extra FROM t WHERE shop = 'é2' AND id = 2;
--> 7

-- A key whose rows span blocks, one with too many for this path, and runs that are not merged yet.
CREATE TABLE log (k INT, v INT) DUPLICATE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO log SELECT CASE WHEN number < 50 THEN NULL WHEN number < 250 THEN 1 ELSE 2 END, number FROM numbers('number' = '5000');
SELECT v FROM log WHERE k = 1 AND v IN (49, 50, 250);
--> 50
SELECT v FROM log WHERE k = 1 AND v = 249;
--> 249
SELECT v FROM log WHERE k = 2 AND v = 4999;
--> 4999
CREATE TABLE sums (k INT, n BIGINT SUM) AGGREGATE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO sums VALUES (1, 5);
INSERT INTO sums VALUES (1, 6);
SELECT n FROM sums WHERE k = 1;
--> 11
