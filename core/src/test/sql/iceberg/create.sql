CREATE VIEW src AS SELECT CAST(number AS INT) AS id, concat('name', number) AS name,
  CAST(date_add('2023-12-30 22:00:00', INTERVAL number * 13 HOUR) AS DATETIME) AS at, CAST(number * 1.5 AS DECIMAL(9, 2)) AS price
  FROM numbers("number" = "12");

CREATE TABLE files.ice.plain STORE AS (type => 'iceberg') AS SELECT * FROM src;
--~ files/ice/plain/data/
SELECT count(*), sum(id), min(name), max(at), sum(price) FROM files.ice.plain;
--> 12	66	name0	2024-01-05 21:00:00.000000	99.00
DESC files.ice.plain;
--~ decimal(9,2)
CREATE TABLE files.ice.plain STORE AS (type => 'iceberg') AS SELECT 1 AS n;
--! A table or view with given name [files.ice.plain] already exists
CREATE TABLE IF NOT EXISTS files.ice.plain STORE AS (type => 'iceberg') AS SELECT 1 AS n;
--> 1	Table [files.ice.plain] already exists.
CREATE TABLE files.ice.plain STORE AS (type => 'parquet') AS SELECT 1 AS n;
--! already exists
CREATE TABLE IF NOT EXISTS files.ice.plain STORE AS (type => 'parquet') AS SELECT 1 AS n;
--> 1	Table [files.ice.plain] already exists.
CREATE TABLE files.ice STORE AS (type => 'iceberg') AS SELECT 1 AS n;
--! Folder already exists
CREATE TABLE files.ice.plain.inner_one STORE AS (type => 'iceberg') AS SELECT 1 AS n;
--! which is a table itself

-- Transforms
CREATE TABLE files.ice.parts PARTITION BY (month(at), truncate(5, id)) LOCALSORT BY (name) STORE AS (type => 'iceberg') AS SELECT * FROM src;
SELECT `partition`, record_count, file_count FROM TABLE(table_partitions('files.ice.parts')) ORDER BY 1;
--> {at_month=2023-12, id_trunc=0}	2	1
--> {at_month=2024-01, id_trunc=0}	3	1
--> {at_month=2024-01, id_trunc=10}	2	1
--> {at_month=2024-01, id_trunc=5}	5	1
SELECT id FROM files.ice.parts WHERE at < '2024-01-01' ORDER BY id;
--> 0
--> 1
SELECT id FROM files.ice.parts WHERE id = 11 OR name = 'name2' ORDER BY id;
--> 2
--> 11
SELECT count(*) FROM files.ice.parts WHERE id > -2147483648 AND price <> 3;
--> 11
SELECT count(*) FROM files.ice.parts WHERE id > 100;
--> 0
SELECT lower_bounds, upper_bounds FROM TABLE(table_files('files.ice.parts')) WHERE record_count = 3;
--> {"1":"2","2":"name2","3":"2024-01-01T00:00:00","4":"3.00"}	{"1":"4","2":"name4","3":"2024-01-02T02:00:00","4":"6.00"}

-- The specification hashes the int 34 to 2017239379, and the string 'iceberg' to 1210000089.
CREATE TABLE files.ice.hashed PARTITION BY (bucket(1000, n), bucket(1000, s)) STORE AS (type => 'iceberg') AS SELECT 34 AS n, 'iceberg' AS s;
SELECT `partition` FROM TABLE(table_partitions('files.ice.hashed'));
--> {n_bucket=379, s_bucket=89}

CREATE TABLE files.ice.bad PARTITION BY (hour(id)) STORE AS (type => 'iceberg') AS SELECT * FROM src;
--! hour
CREATE TABLE files.ice.bad PARTITION BY (bucket(id, 4)) STORE AS (type => 'iceberg') AS SELECT * FROM src;
--! not a partition transform
CREATE TABLE files.ice.bad PARTITION BY (day(when_)) STORE AS (type => 'iceberg') AS SELECT * FROM src;
--! Partition column when_ is not in the SELECT list of CTAS!
CREATE TABLE files.ice.bad PARTITION BY (truncate(10, n)) STORE AS (type => 'iceberg') AS SELECT CAST(-2147483648 AS INT) AS n;
--! leaves the range
CREATE TABLE files.ice.bad DISTRIBUTE BY (id) STORE AS (type => 'iceberg') AS SELECT * FROM src;
--! DISTRIBUTE BY on an Iceberg table is not supported
CREATE TABLE files.ice.bad TBLPROPERTIES ('write.format.default' = 'orc') STORE AS (type => 'iceberg') AS SELECT * FROM src;
--! 'write.format.default' = 'orc' is not supported
CREATE TABLE files.ice.bad STORE AS (type => 'iceberg', prettyPrint => true) AS SELECT * FROM src;
--! Unknown storage option(s): {prettyPrint=true}
CREATE TABLE files.ice.bad STORE AS (type => 'iceberg') AS SELECT to_bitmap(1) AS b;
--! bitmap in an Iceberg table is not supported
CREATE TABLE files.ice.bad (n INT) TBLPROPERTIES ('write.metadata.metrics.default' = 'some');
--! Invalid metrics mode
CREATE TABLE files.ice.bad (n INT) TBLPROPERTIES ('write.target-file-size-bytes' = '0');
--! cannot be '0'
SELECT * FROM files.ice.bad;
--! does not exist

-- Sorted, and split by size
CREATE TABLE files.ice.sorted LOCALSORT BY (k) TBLPROPERTIES ('write.target-file-size-bytes' = '1000') STORE AS (type => 'iceberg') AS
  SELECT number * 7919 % 130000 AS k FROM numbers("number" = "130000");
SELECT count(*) > 1, sum(record_count), min(sort_order_id) FROM TABLE(table_files('files.ice.sorted'));
--> 1	130000	1
SELECT k FROM files.ice.sorted LIMIT 3;
--> 0
--> 1
--> 2

-- An empty table, and one without rows
CREATE TABLE files.ice.listed (id BIGINT NOT NULL COMMENT 'key', day DATE) PARTITION BY (year(day)) TBLPROPERTIES ('format-version' = '3');
SELECT count(*) FROM files.ice.listed;
--> 0
CREATE TABLE files.ice.defaulted (id INT DEFAULT "1");
--! is not supported
CREATE TABLE files.ice.none (a, b) STORE AS (type => 'iceberg') AS SELECT id, name FROM src WHERE id < 0;
SELECT count(a), count(b) FROM files.ice.none;
--> 0	0

-- Names that the engine gives a meaning
CREATE TABLE files.ice.odd STORE AS (type => 'iceberg') AS
  SELECT 7 AS file_row_number, 8 AS file_index, 'x' AS `a "b".c`, 1 AS f1 UNION ALL SELECT 7, 8, 'y', 2;
DELETE FROM files.ice.odd WHERE `a "b".c` = 'x';
SELECT * FROM files.ice.odd;
--> 7	8	y	2

-- Nested values
CREATE TABLE files.ice.nested STORE AS (type => 'iceberg') AS
  SELECT 1 AS id, [1, NULL] AS l, map('k', [2.5]) AS m, named_struct('x', 1, 'y', named_struct('z', 'deep')) AS s;
INSERT INTO files.ice.nested VALUES (2, [], NULL, NULL);
UPDATE files.ice.nested SET id = id + 10;
SELECT * FROM files.ice.nested ORDER BY id;
--> 11	[1, null]	{"k":[2.5]}	{"x":1, "y":{"z":"deep"}}
--> 12	[]	NULL	NULL

-- Replacing keeps the history
CREATE OR REPLACE TABLE files.ice.plain STORE AS (type => 'iceberg') AS SELECT 'new' AS word;
SELECT * FROM files.ice.plain;
--> new
SELECT count(*) FROM TABLE(table_snapshot('files.ice.plain'));
--> 2

DROP TABLE files.ice.plain;
SELECT * FROM files.ice.plain;
--! does not exist
DROP TABLE IF EXISTS files.ice.plain;
CREATE TABLE files.ice.plain STORE AS (type => 'parquet') AS SELECT 1 AS n;
INSERT INTO files.ice.plain VALUES (2);
--! There is no Iceberg table 'files.ice.plain'

-- As a catalog's default, and read-only
CREATE CATALOG lake PROPERTIES ("type" = "filesystem", "path" = "${TMP}", "default_ctas_format" = "iceberg");
CREATE TABLE lake.t AS SELECT * FROM src;
CREATE CATALOG frozen PROPERTIES ("type" = "filesystem", "path" = "${TMP}", "read_only" = "true");
SELECT operation FROM TABLE(table_snapshot('frozen.t'));
--> append
DELETE FROM frozen.t;
--! immutable
DROP TABLE frozen.t;
--! immutable
