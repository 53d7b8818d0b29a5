CREATE VIEW v AS SELECT number AS n, number % 3 AS k, md5(CAST(number AS STRING)) AS m FROM numbers("number" = "6000");

-- The routing changes nothing.
CREATE TABLE files.hashed HASH PARTITION BY (k) AS SELECT * FROM v;
CREATE TABLE files.striped STRIPED PARTITION BY (k) STORE AS (type => 'arrow') AS SELECT * FROM v;
CREATE TABLE files.dealt ROUNDROBIN PARTITION BY (k) STORE AS (type => 'json') AS SELECT * FROM v;
SELECT count(*) FROM (SELECT * FROM files.hashed INTERSECT SELECT * FROM files.striped INTERSECT SELECT * FROM files.dealt) t;
--> 6000

-- A bucket is a folder above the partitions, and holds all the rows of a value.
CREATE TABLE files.above.spread PARTITION BY (k) DISTRIBUTE BY (k) STORE AS (type => 'text') AS SELECT * FROM v;
SELECT * FROM files.above.spread WHERE n = 0;
--> 0	0	cfcd208495d565ef66e7dff9f98764da
SELECT count(*) FROM local("file_path" = "above/spread/[0-9]*/k=?/0_0_[0-2].txt", "format" = "csv_with_names");
--> 6000
CREATE TABLE files.t DISTRIBUTE BY (x) AS SELECT * FROM v;
--! Distribution column x is not in the SELECT list
CREATE TABLE files.t DISTRIBUTE BY (k) WITH SINGLE WRITER AS SELECT * FROM v;
--! Cannot partition data and write to a single file

-- Parquet goes on in a new file, and one writer keeps the order.
SET ctas_max_file_bytes = 65536, ctas_parquet_compression = 'none';
CREATE TABLE files.rolled WITH SINGLE WRITER AS SELECT n AS file_row_number, m FROM v ORDER BY n DESC;
--~ rolled/0_0_3.parquet
SELECT count(*), count(DISTINCT file_row_number) FROM files.rolled;
--> 6000	6000
SELECT (SELECT min(file_row_number) FROM files.rolled.`0_0_1.parquet`) - (SELECT max(file_row_number) FROM files.rolled.`0_0_2.parquet`);
--> 1

SET default_ctas_format = 'arrow';
CREATE OR REPLACE TABLE files.r AS SELECT 1 AS n;
--~ r/0_0_0.arrow
CREATE OR REPLACE TABLE files.r PARTITION BY (k) STORE AS (type => 'text') AS SELECT n + 1 AS k FROM files.r;
--~ r/k=2/1_0_0.txt
CREATE OR REPLACE TABLE files.r AS SELECT k + 9223372036854775807 AS n FROM files.r;
--! range
SELECT * FROM files.r;
--> 2
CREATE OR REPLACE TABLE files.r AS SELECT * FROM files.r WHERE k = 0;
SELECT count(k) FROM files.r;
--> 0
DROP TABLE files.r;
CREATE TABLE files.r AS SELECT 1 AS n;
CREATE OR REPLACE TABLE IF NOT EXISTS files.r AS SELECT 1 AS n;
--! contradict
CREATE OR REPLACE TABLE r AS SELECT 1 AS n;
--! OR REPLACE for a table in a database is not supported
