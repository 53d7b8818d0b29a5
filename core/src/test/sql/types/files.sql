-- Every format gives nested values and sketches back as they were.
CREATE TABLE t (k INT, a ARRAY<STRING>, m MAP<DATE, ARRAY<LARGEINT>>, s STRUCT<at:DATETIME(3), x:DOUBLE>, j JSON, b BITMAP) DUPLICATE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO t VALUES (1, ['say "a, b"\\', 'null', NULL], {'2025-03-01': [170141183460469231731687303715884105727]}, {'2025-03-01 10:00:00.25', 0.1}, '"text"', to_bitmap(7)), (2, NULL, {}, NULL, '{"a": [1]}', bitmap_empty());
CREATE VIEW shown AS SELECT k, a, m, s, j, bitmap_to_string(b) AS b FROM t;
CREATE TABLE files.p STORE AS (type => 'parquet') AS SELECT * FROM t;
CREATE TABLE files.c STORE AS (type => 'text') AS SELECT * FROM t;
CREATE TABLE files.j STORE AS (type => 'json') AS SELECT * FROM t;
SELECT a, m, s, j, bitmap_to_string(b), count(*) FROM (SELECT * FROM t UNION ALL SELECT * FROM files.p UNION ALL SELECT * FROM files.c UNION ALL SELECT * FROM files.j) everything GROUP BY 1, 2, 3, 4, 5 ORDER BY 1;
--> NULL	{}	NULL	{"a":[1]}		4
--> ["say "a, b"\\", "null", null]	{"2025-03-01":[170141183460469231731687303715884105727]}	{"at":"2025-03-01 10:00:00.250", "x":0.1}	"text"	7	4
CREATE TABLE files.bad STORE AS (type => 'json') AS SELECT {NULL: 1} AS m;
--! NULL key
-- A load reads them from text and from JSON's own arrays and objects.
CREATE TABLE files.raw STORE AS (type => 'json') AS SELECT 1 AS k, json_parse('["a\\"b", null]') AS a, json_parse('{"2025-03-01": [5]}') AS m, json_parse('{"x": 2}') AS s, json_array(1.50) AS j;
CREATE TABLE files.typed STORE AS (type => 'text') AS SELECT 2 AS k, '[x, ''y, z'']' AS a, '{"2025-03-02":[]}' AS m, '{2025-03-01 10:00:00, 3}' AS s, '[ 1 ]' AS j;
TRUNCATE TABLE t;
COPY INTO t FROM '@files/raw' FILE_FORMAT 'json';
COPY INTO t FROM '@files/typed' FILE_FORMAT 'csv';
SELECT k, a, m, s, j FROM shown ORDER BY k;
--> 1	["a"b", null]	{"2025-03-01":[5]}	{"at":null, "x":2}	[1.5]
--> 2	["x", "y, z"]	{"2025-03-02":[]}	{"at":"2025-03-01 10:00:00.000", "x":3}	[1]
-- CTAS makes a table of them too.
CREATE TABLE copied AS SELECT k, a, named_struct('n', k, 'keys', map_keys(m)) AS s FROM t;
SELECT s FROM copied WHERE array_contains(a, 'x');
--> {"n":2, "keys":["2025-03-02"]}
