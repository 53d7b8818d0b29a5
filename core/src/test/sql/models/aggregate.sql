CREATE TABLE a (
  k INT, total TINYINT SUM, money DECIMAL(4,2) SUM, big LARGEINT SUM, low VARCHAR(3) MIN, high DATE MAX,
  latest INT REPLACE, known INT REPLACE_IF_NOT_NULL
) AGGREGATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2;
INSERT INTO a VALUES (1, 1, 1.25, 9223372036854775807, 'b', '2025-01-01', 1, 1), (1, 2, NULL, 1, 'a', NULL, 2, NULL), (NULL, NULL, NULL, NULL, NULL, NULL, 5, 5);
INSERT INTO a VALUES (1, 4, 0.5, 1, 'c', '2025-02-01', NULL, NULL), (NULL, NULL, NULL, NULL, NULL, NULL, 6, 6);
SELECT * FROM a ORDER BY k;
--> NULL	NULL	NULL	NULL	NULL	NULL	6	6
--> 1	7	1.75	9223372036854775809	a	2025-02-01	NULL	1
-- Filters see the merged value, which no file holds.
SELECT (SELECT count(*) FROM a WHERE total = 7), (SELECT count(*) FROM a WHERE total = 3), (SELECT count(*) FROM a);
--> 1	0	2
OPTIMIZE TABLE a;
SELECT * FROM a WHERE k = 1;
--> 1	7	1.75	9223372036854775809	a	2025-02-01	NULL	1
-- A sum that would not fit is refused, within a load and across loads.
INSERT INTO a (k, total) VALUES (2, 100), (2, 100);
--! The SUM in column 'total' would overflow tinyint at 200
INSERT INTO a (k, total) VALUES (2, 100), (1, 121);
--! overflow
INSERT INTO a (k, money) VALUES (1, 99);
--! The SUM in column 'money' would overflow
INSERT INTO a (k, big) VALUES (1, 170141183460469231731687303715884105727);
--! out of range
INSERT INTO a (k, total) VALUES (1, 120);
SELECT k, total FROM a WHERE k > 0;
--> 1	127
-- DELETE takes every stored part of a key, and nothing that comes later.
DELETE FROM a WHERE total = 127;
--! only on key columns
DELETE FROM a WHERE k IN (SELECT k FROM a WHERE total = 127);
INSERT INTO a (k, total) VALUES (1, 5);
SELECT total, low FROM a WHERE k = 1;
--> 5	NULL
UPDATE a SET latest = 1;
--! UNIQUE KEY
-- Beside a large run, only the keys of the small ones are merged, whether those are older or newer.
CREATE TABLE large (k BIGINT, n BIGINT SUM, latest INT REPLACE, f FLOAT SUM) AGGREGATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2
PROPERTIES ("disable_auto_compaction" = "true");
INSERT INTO large VALUES (1, 10, 1, 3e38), (-1, 10, 1, 0);
INSERT INTO large SELECT nullif(number, 0), 1, 2, 0 FROM numbers("number" = "150000");
INSERT INTO large VALUES (1, 100, 3, 3e38), (NULL, 100, 3, 0);
SELECT count(*), sum(n), sum(latest), sum(f > 3.3e38) FROM large;
--> 150001	150220	300003	1
SELECT k, n, latest FROM large WHERE n > 1 ORDER BY k;
--> NULL	101	3
--> -1	10	1
--> 1	111	3
DELETE FROM large WHERE k <= 2;
SELECT count(*), sum(n) FROM large;
--> 149998	150098
-- Sketches are united within a load, across loads and in compaction.
CREATE TABLE sketches (k INT, users BITMAP BITMAP_UNION, about HLL HLL_UNION) AGGREGATE KEY(k);
INSERT INTO sketches VALUES (1, to_bitmap(1), hll_hash('a')), (1, to_bitmap(2), hll_hash('b'));
INSERT INTO sketches VALUES (1, to_bitmap(2), hll_hash('c')), (2, bitmap_empty(), hll_empty());
SELECT k, bitmap_count(users), hll_cardinality(about) FROM sketches ORDER BY k;
--> 1	2	3
--> 2	0	0
OPTIMIZE TABLE sketches;
SELECT sum(bitmap_count(users)), sum(hll_cardinality(about)) FROM sketches;
--> 2	3
