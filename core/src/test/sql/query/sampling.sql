CREATE TABLE t (k INT) DISTRIBUTED BY HASH(k) BUCKETS 4;
INSERT INTO t SELECT number FROM numbers("number" = "10000");
SELECT count(DISTINCT s.k), max(k) > 100 FROM t s TABLESAMPLE (50 ROWS);
--> 50	1
SELECT count(*) BETWEEN 1500 AND 2500 FROM t TABLESAMPLE (20 PERCENT);
--> 1
SELECT count(*) FROM t a TABLESAMPLE (100 PERCENT) JOIN t b TABLESAMPLE (7 ROWS) ON a.k = b.k;
--> 7

-- The sample is drawn before WHERE.
SELECT count(*) < 10 FROM t TABLESAMPLE (10 ROWS) WHERE k < 100;
--> 1
SELECT k FROM t TABLESAMPLE (101 PERCENT);
--! up to 100 PERCENT

-- A seed draws the same rows each time, and another seed draws others.
CREATE TABLE thousand AS SELECT number AS n FROM numbers("number" = "1000");
SELECT count(*) BETWEEN 400 AND 600, count(*) = count(b.n), count(c.n) BETWEEN 150 AND 350
FROM thousand a TABLESAMPLE (50 PERCENT) REPEATABLE 7
LEFT JOIN thousand b TABLESAMPLE (50 PERCENT) REPEATABLE 7 ON a.n = b.n
LEFT JOIN thousand c TABLESAMPLE (50 PERCENT) REPEATABLE 8 ON a.n = c.n;
--> 1	1	1
