SELECT 1 = '1', 1 = '1.0', 10 > '9', '10' > '9', 1 = 'a', 1.5 = 1.50, 0.1 = 1e-1, nullable('10') > 9, true = 'true', 'a' = 'A', 'a' = 'a ';
--> 1	1	1	0	NULL	1	1	1	1	0	0
SELECT NULL = NULL, NULL <=> NULL, 1 <=> NULL, 1 IN (2, NULL), 1 IN (1, NULL), 1 NOT IN (2, 3), 2 BETWEEN 1 AND '3', 2 BETWEEN NULL AND 1;
--> NULL	1	0	NULL	1	1	1	0
SELECT NULL AND false, NULL OR true, true XOR NULL, true XOR false, NOT 2, NOT 0.0, NULL IS TRUE, NULL IS FALSE, NULL IS NOT TRUE, 0 IS FALSE;
--> 0	1	NULL	1	0	1	0	0	1	1
SELECT nullable(9007199254740993) = '9007199254740992', nullable(9007199254740993) = CAST(9007199254740992 AS DOUBLE), nullable(1) = 1.5, nullable(1) < 1.5,
  nullable(127) < 1000, nullable(1) IN (1.5, 300), nullable(0.1234567891) = '0.1234567892', CAST(nullable(1.1) AS FLOAT) = '1.1', nullable(100) = '1e2';
--> 0	1	0	1	1	0	0	1	1
SELECT d = '2025-03-01', d = '20250301', d = 20250301, d = '2025-03-01 00:00:00', d < '2025-03-01 00:00:00.000001', d = '2025-03-01 12:00:00', d = 'soon'
FROM (SELECT nullable(DATE '2025-03-01') d) t;
--> 1	1	1	1	1	0	NULL
SELECT DATE '2025-03-01' = CAST('1.2.3.4' AS IPV4);
--! no common type

SELECT 'abc' LIKE 'a%', 'abc' LIKE 'A%', 'añc' LIKE 'a_c', 'a%c' LIKE 'a\\%c', 'abc' LIKE 'a\\%c', 'a\\b' LIKE 'a\\b', 'a\\b' LIKE 'a\\\\b', 'a\\' LIKE 'a\\',
  'a_c' LIKE 'a!_c' ESCAPE '!', 'abc' LIKE nullable('a\\_c'), 123 LIKE '1%', 'a\nb' LIKE 'a%b', NULL LIKE '%';
--> 1	0	1	1	0	1	1	1	1	0	1	1	NULL
SELECT 'a' LIKE 'a' ESCAPE '!!';
--! one ASCII character

SELECT if(NULL, 1, 2), if(2, 'a', 1), ifnull(NULL, 1.5), nvl(1, 2.50), coalesce(NULL, NULL), nullif(1, 1), nullif(1, 2), isnull(NULL), CASE 1 WHEN 2 THEN 'x' END;
--> 2	a	1.5	1.00	NULL	NULL	1	1	NULL
SELECT greatest(1, 2.5, -3), least(1, NULL), greatest('b', 'ab'), least(DATE '2025-03-01', TIMESTAMP '2025-03-01 10:00:00'), null_or_empty(''), not_null_or_empty(NULL);
--> 2.5	NULL	b	2025-03-01 00:00:00	1	0
SELECT non_nullable(nullif(1, 1));
--! was given NULL
SELECT substrng('a', 1);
--! Did you mean 'substring'
SELECT lpad('a');
--! lpad(s text, n int, pad text)

-- A constant takes its column's type where nothing is lost, so these are pruned.
CREATE TABLE t (k INT, d DATE) DUPLICATE KEY(k) PARTITION BY RANGE(d) (FROM ('2025-01-01') TO ('2025-04-01') INTERVAL 1 MONTH) DISTRIBUTED BY HASH(k) BUCKETS 4;
INSERT INTO t SELECT number, date_add('2025-01-01', INTERVAL number DAY) FROM numbers('number' = '90');
EXPLAIN SELECT * FROM t WHERE k = '42' AND d >= TIMESTAMP '2025-02-01 00:00:00' AND d < date_add('2025-02-01', INTERVAL 1 MONTH);
--~ partitions=1/3
--~ tablets=1/4
SELECT d FROM t WHERE k IN (42.0, '43', 44.5) ORDER BY d;
--> 2025-02-12
--> 2025-02-13

-- JSON beside a number is read as one.
SELECT json_extract(nullable('{"n": 2.5}'), '$.n') > 2, json_extract('[true]', '$[0]') = true, CAST('"x"' AS JSON) = 1, CAST('[1]' AS JSON) + 1;
--> 1	1	NULL	NULL
SELECT CAST('1' AS JSON) = CAST('1' AS JSON);
--! cannot be compared
