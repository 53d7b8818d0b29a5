CREATE TABLE visits (site INT, day DATE, page VARCHAR(20), hits BIGINT) DUPLICATE KEY(site, day)
PARTITION BY RANGE(day) (
  PARTITION early VALUES LESS THAN ("2025-01-01"), PARTITION jan VALUES LESS THAN ("2025-02-01"),
  PARTITION feb VALUES LESS THAN ("2025-03-01"), PARTITION later VALUES LESS THAN MAXVALUE)
DISTRIBUTED BY HASH(site) BUCKETS 8;
INSERT INTO visits VALUES (1, NULL, 'a', 1), (1, '2025-01-20', 'home', 5), (3, '2025-01-05', 'help', 9), (2, '2025-02-28', 'shop', 50), (2, '2026-03-01', NULL, 70);
EXPLAIN SELECT * FROM visits WHERE day > '2025-01-31' AND day <= '2025-02-28' AND site = 2;
--~ partitions=1/4 (feb)
--~ tablets=1/8
--~ files=1/4
EXPLAIN SELECT * FROM visits WHERE day IS NULL OR NOT (day < '2025-03-01');
--~ partitions=2/4 (early,later)
EXPLAIN SELECT * FROM visits WHERE day >= date_sub('2025-03-08', INTERVAL 7 DAY);
--~ partitions=1/4 (later)
EXPLAIN SELECT * FROM visits WHERE year(day) = 2024;
--~ partitions=1/4 (early)
EXPLAIN SELECT * FROM visits WHERE day > '2025-02-28 10:00:00';
--~ partitions=1/4 (later)
EXPLAIN SELECT * FROM visits WHERE site IN ('1', 2.0) AND day BETWEEN '2025-01-02' AND '2025-01-30';
--~ tablets=2/8
-- January's file runs from (1, the 20th) to (3, the 5th): only its short key rules this out.
EXPLAIN SELECT * FROM visits WHERE site = 1 AND day = '2025-01-10';
--~ files=0/4
EXPLAIN SELECT * FROM visits WHERE hits > 60;
--~ files=1/4
EXPLAIN SELECT * FROM visits WHERE page LIKE 'h%';
--~ files=1/4
EXPLAIN SELECT * FROM visits WHERE page IS NULL;
--~ files=1/4
CREATE VIEW daily AS SELECT day AS d, sum(hits) AS total FROM visits GROUP BY day;
EXPLAIN WITH recent AS (SELECT d FROM daily UNION ALL SELECT NULL) SELECT * FROM recent WHERE d = '2025-01-05';
--~ partitions=1/4 (jan)
EXPLAIN ANALYZE SELECT sum(hits) FROM visits PARTITION (jan, feb);
--~ partitions=2/4
--~ Execution time:
--~ rows=3, time=
-- Conditions that must not reach a scan.
SELECT count(*) FROM (SELECT day FROM visits ORDER BY day DESC LIMIT 1) t WHERE day < '2025-02-01';
--> 0
SELECT n FROM (SELECT day, count(*) AS n FROM visits GROUP BY ROLLUP (day)) t WHERE day IS NULL ORDER BY n;
--> 1
--> 5
SELECT count(*) FROM visits a LEFT JOIN visits b ON a.hits = b.hits WHERE b.day IS NULL;
--> 1
SELECT count(*) FROM visits a LEFT JOIN visits b ON a.hits = b.hits AND a.day = '2025-01-05';
--> 5
SELECT count(*) FROM visits a LEFT ANTI JOIN visits b ON a.hits = b.hits AND a.day = '2025-01-05';
--> 4
WITH v AS (SELECT day FROM visits) SELECT count(*) FROM v a, v b WHERE a.day = '2025-01-05';
--> 5
SELECT * FROM visits PARTITION (jna);
--! Did you mean 'jan'?
-- A constant of another type prunes to the bucket of the column's own type.
CREATE TABLE typed (k BIGINT, code VARCHAR(8)) DISTRIBUTED BY HASH(k) BUCKETS 16;
INSERT INTO typed VALUES (42, '007');
SELECT (SELECT count(*) FROM typed WHERE k = '42'), (SELECT count(*) FROM typed WHERE k = 42.0), (SELECT count(*) FROM typed WHERE code = 7);
--> 1	1	1
