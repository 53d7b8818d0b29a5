-- Comparisons of two 128-bit columns are right as values, also over enough rows for the processor's vector instructions.
CREATE TABLE pairs (k INT, a LARGEINT NOT NULL, b LARGEINT NOT NULL, d DECIMAL(38,2), e DECIMAL(38,2)) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO pairs SELECT number, number % 3 - 1, number % 2 - 1, number % 3, number % 2 FROM numbers('number' = '600');
SELECT sum(a = b), sum(a <> b), sum(a < b), sum(a <= b), sum(a > b), sum(a >= b) FROM pairs;
--> 200	400	100	300	300	500
SELECT sum(d = e), sum(d <> e), sum(d < e), sum(d <= e), sum(d > e), sum(d >= e) FROM pairs;
--> 200	400	100	300	300	500
SELECT count(*) FROM pairs WHERE (a < b) IS NOT TRUE AND (d = e OR d > e);
--> 500
SELECT less, count(*) FROM (SELECT sum(d) < sum(e) AS less FROM pairs GROUP BY k) g GROUP BY less ORDER BY less;
--> 0	500
--> 1	100
SELECT sum(a BETWEEN b AND 0), sum(a IN (b, 1)), sum(a <=> b), sum(greatest(a, b)), sum(least(d, e)), count(nullif(a, b)) FROM pairs;
--> 300	400	200	100	200.00	400
SELECT count(nullif(a, b)), count(nullif(a, b) + 1), sum(if(a < b, 1, 0)), sum(if(a < b, 2, 0)), sum(a = b), max(a = b) FROM pairs;
--> 400	400	100	200	200	1
SELECT a < b, d = e FROM (SELECT a, nullif(b, b) AS b, d, nullif(e, e) AS e FROM pairs WHERE k = 0) n;
--> NULL	NULL

-- A sequence column is compared in the same way.
CREATE TABLE latest (k INT, round INT, version LARGEINT) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1
PROPERTIES ("function_column.sequence_col" = "version");
INSERT INTO latest SELECT k, 1, b FROM pairs;
INSERT INTO latest SELECT k, 2, a FROM pairs;
SELECT round, count(*) FROM latest GROUP BY round ORDER BY round;
--> 1	100
--> 2	500
