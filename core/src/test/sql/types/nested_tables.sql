-- Nested values come back unchanged, from rows kept in the catalog and from Parquet.
CREATE TABLE t (
  k INT, big ARRAY<LARGEINT>, grid ARRAY<ARRAY<DOUBLE>>, labels MAP<VARCHAR(3), DECIMAL(4,4)>,
  who STRUCT<Name:STRING, born:DATE, seen:ARRAY<DATETIME(3)>, ok:BOOLEAN, host:IPV6>, tags ARRAY<VARCHAR(3)> NOT NULL DEFAULT "[]"
) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 2;
INSERT INTO t VALUES
  (1, [170141183460469231731687303715884105727, NULL], [[0.1, NULL], [], NULL], {'a': 0.5, NULL: NULL}, {'it''s, [x]', '0000-01-01', ['2025-03-01 10:00:00.25'], true, '::1'}, ['é']),
  (2, NULL, '[[inf, -1e300], null]', '{"a": 0.1, b: 0.2, "a": 0.3}', '{"ok": false, "name": "a\\u0062", "born": null, "seen": [], "host": null}', DEFAULT);
INSERT INTO t SELECT k + 2, big, grid, labels, who, tags FROM t;
SELECT * FROM t ORDER BY k;
--> 1	[170141183460469231731687303715884105727, null]	[[0.1, null], [], null]	{"a":0.5000, null:null}	{"name":"it's, [x]", "born":"0000-01-01", "seen":["2025-03-01 10:00:00.250"], "ok":1, "host":"::1"}	["é"]
--> 2	NULL	[[Infinity, -1e+300], null]	{"b":0.2000, "a":0.3000}	{"name":"ab", "born":null, "seen":[], "ok":0, "host":null}	[]
--> 3	[170141183460469231731687303715884105727, null]	[[0.1, null], [], null]	{"a":0.5000, null:null}	{"name":"it's, [x]", "born":"0000-01-01", "seen":["2025-03-01 10:00:00.250"], "ok":1, "host":"::1"}	["é"]
--> 4	NULL	[[Infinity, -1e+300], null]	{"b":0.2000, "a":0.3000}	{"name":"ab", "born":null, "seen":[], "ok":0, "host":null}	[]
UPDATE t SET tags = array_pushback(tags, 'new') WHERE who.ok;
OPTIMIZE TABLE t;
SELECT k, tags, big[1] - 1, labels['a'], t.who.seen[1], struct_element(who, 1) FROM t WHERE big IS NOT NULL AND tags = ['é', 'new'] ORDER BY k;
--> 1	["é", "new"]	170141183460469231731687303715884105726	0.5000	2025-03-01 10:00:00.250	it's, [x]
--> 3	["é", "new"]	170141183460469231731687303715884105726	0.5000	2025-03-01 10:00:00.250	it's, [x]
SELECT tags, count(*) FROM t GROUP BY tags ORDER BY tags DESC;
--> ["é", "new"]	2
--> []	2
-- A part that does not fit rejects its row, where a cast makes only that part NULL.
INSERT INTO t (k, tags) VALUES (5, ['long']);
--! column 'tags' is array<varchar(3)> and cannot take '["long"]'
INSERT INTO t (k, tags) SELECT 5, array_map(x -> concat(x, x), tags) FROM t WHERE k = 1;
--! column 'tags' is array<varchar(3)> and cannot take
INSERT INTO t (k, big) SELECT 5, concat('[', k, ', x]') FROM t WHERE k = 1;
--! cannot take '[1, x]'
INSERT INTO t (k, big) VALUES (5, 1);
--! cannot take a value of type tinyint
SELECT CAST('[1, x, "3"]' AS ARRAY<INT>), CAST('[1, [2]' AS ARRAY<INT>), CAST([k, 300] AS ARRAY<TINYINT>), CAST(labels AS MAP<STRING, INT>), CAST('{1, a}' AS STRUCT<n:INT, s:STRING>), CAST('{"n": 1}' AS STRUCT<n:INT, s:STRING>), concat(CAST(tags AS STRING), '!') FROM t WHERE k = 1;
--> [1, null, 3]	NULL	[1, null]	{"a":0, null:null}	{"n":1, "s":"a"}	NULL	["é", "new"]!
SELECT who.age FROM t;
--! is 'age', which struct<
SELECT labels = labels FROM t;
--! cannot be compared
SELECT [to_bitmap(k)] FROM t;
--! BITMAP inside an ARRAY
-- Doris's rules for declaring them.
CREATE TABLE bad (k INT, v ARRAY<JSON>);
--! cannot have json as the element of ARRAY
CREATE TABLE bad (k INT, v MAP<ARRAY<INT>, INT>);
--! cannot have array<int> as the key of MAP
CREATE TABLE bad (k INT, v STRUCT<a:INT, A:INT>);
--! has two members named 'a'
CREATE TABLE bad (k INT, v ARRAY<ARRAY<ARRAY<ARRAY<ARRAY<ARRAY<ARRAY<ARRAY<ARRAY<ARRAY<INT>>>>>>>>>>);
--! maximum nesting depth
CREATE TABLE bad (k ARRAY<INT>, v INT) DUPLICATE KEY (k);
--! cannot be a key
CREATE TABLE bad (k INT, v ARRAY<INT> MAX) AGGREGATE KEY (k) DISTRIBUTED BY HASH (k);
--! not compatible

-- A member's comment is accepted.
CREATE TABLE remarked (id INT, s STRUCT<a: INT COMMENT 'first'>);
INSERT INTO remarked VALUES (1, {5});
SELECT s.a FROM remarked;
--> 5
