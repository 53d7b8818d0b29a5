CREATE CATALOG lake PROPERTIES ("type" = "filesystem", "path" = "${TMP}");
CREATE TABLE source (n INT, k VARCHAR(40));
INSERT INTO source VALUES (1, NULL), (2, ''), (3, '__HIVE_DEFAULT_PARTITION__'), (4, 'a/b'), (5, 'a b'), (6, 'A b'),
  (7, '北京'), (8, '上海'), (9, '..'), (10, '50%2F*[x]+'), (11, 'a b');
CREATE TABLE lake.p PARTITION BY (k) AS SELECT * FROM source;
--~ ${TMP}/p/k=__HIVE_DEFAULT_PARTITION__/0_0_
--~ ${TMP}/p/k=%5F_HIVE_DEFAULT_PARTITION__/0_0_
--~ ${TMP}/p/k=/0_0_
--~ ${TMP}/p/k=a%2Fb/0_0_
--~ 0_0	2	${TMP}/p/k=a b/0_0_
--~ ${TMP}/p/k=../0_0_
--~ ${TMP}/p/k=50%252F%2A%5Bx%5D+/0_0_
CREATE TABLE lake.t PARTITION BY (k) STORE AS (type => 'text') AS SELECT * FROM source;
--~ 0_0	2	${TMP}/t/k=a b/0_0_
CREATE TABLE lake.j PARTITION BY (k) STORE AS (type => 'json') AS SELECT * FROM source;
SELECT count(*) FROM source s, lake.p p, lake.t t, lake.j j
WHERE s.n = p.n AND s.n = t.n AND s.n = j.n AND s.k <=> p.k AND s.k <=> t.k AND s.k <=> j.k;
--> 11
SELECT * FROM lake.t.`k=a%2Fb`;
--> 4	a/b
-- Read without the header, the files have no column k, so it comes from the folders' names.
SELECT count(*) FROM source s
JOIN TABLE(lake.t(type => 'text', skipFirstLine => true, autoGenerateColumnNames => true)) t
ON t.A = CAST(s.n AS STRING) AND s.k <=> t.k;
--> 11

-- Each file is sorted by value, though a LARGEINT is written as text.
CREATE VIEW shuffled AS
SELECT CAST(number * 7 % 12 AS LARGEINT) AS part, number % 2 = 0 AS `.even`, DATE '2024-03-01' AS _day FROM numbers("number" = "12");
CREATE TABLE lake.sorted1 PARTITION BY (_day, `.even`) LOCALSORT BY (part) AS SELECT * FROM shuffled;
--~ ${TMP}/sorted1/_day=2024-03-01/%2Eeven=true/0_0_1.parquet
--~ 2024-03-01_true
CREATE TABLE lake.sorted2 PARTITION BY (_day, `.even`) LOCALSORT BY (part) STORE AS (type => 'text') AS SELECT * FROM shuffled;
SELECT part FROM lake.sorted1 WHERE `.even` LIMIT 3;
--> 0
--> 2
--> 4
SELECT part FROM lake.sorted2 WHERE `.even` LIMIT 3;
--> 0
--> 2
--> 4

CREATE TABLE lake.many PARTITION BY (number) STORE AS (type => 'text') AS SELECT number FROM numbers("number" = "10001");
--! more than the limit of 10000 partitions
CREATE TABLE lake.many PARTITION BY (k) AS SELECT repeat('x', 300) AS k;
--! over 255 bytes
