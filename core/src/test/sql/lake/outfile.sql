CREATE TABLE sales (day DATE, city VARCHAR(20), amount DECIMAL(9, 2), paid BOOLEAN) DUPLICATE KEY (day)
PARTITION BY RANGE (day) (PARTITION old VALUES LESS THAN ('2024-01-01'), PARTITION recent VALUES LESS THAN (MAXVALUE))
DISTRIBUTED BY RANDOM BUCKETS 1;
INSERT INTO sales VALUES ('2023-05-01', 'Oslo, NO', 19.9, true), ('2024-03-01', NULL, 4.25, false), ('2024-03-02', '', NULL, NULL);

SELECT * FROM sales ORDER BY day INTO OUTFILE "file://${TMP}/plain/s_";
--~ ${TMP}/plain/s_
SELECT c1, c2, c3, c4 FROM local("file_path" = "${TMP}/plain/s_*.csv", "backend_id" = "1", "format" = "csv", "column_separator" = "\t");
--> 2023-05-01	Oslo, NO	19.90	1
--> 2024-03-01	NULL	4.25	0
--> 2024-03-02		NULL	NULL
SELECT sum(amount), max(d) + INTERVAL 1 DAY, count(paid) FROM local("file_path" = "${TMP}/plain", "format" = "csv",
  "column_separator" = "\\x09", "csv_schema" = "d:date;city:string;amount:decimal(9,2);paid:boolean");
--> 24.15	2024-03-03	2
SELECT sum(city) FROM local("file_path" = "${TMP}/plain", "format" = "csv", "column_separator" = "\t", "csv_schema" = "d:date;city:int;a:string;p:string");
--! The column 'city' is INT, but a file holds 'Oslo, NO'
SELECT * FROM local("file_path" = "${TMP}/plain", "format" = "csv", "column_separator" = "\t", "csv_schema" = "d:date");
--! csv_schema has 1 columns, and the files have 4

SELECT city, amount FROM sales ORDER BY day INTO OUTFILE "@files/typed/" FORMAT AS csv_with_names_and_types
PROPERTIES ("column_separator" = ",", "compress_type" = "gz", "with_bom" = "true");
SELECT amount, city FROM local("file_path" = "typed/*.csv.gz", "format" = "csv_with_names_and_types", "compress_type" = "gz") LIMIT 1;
--> 19.90	Oslo, NO
SELECT * FROM files.typed LIMIT 1;
--> varchar(20)	decimal(9,2)

-- Rows of empty strings are rows, and columns need no distinct names without a header.
SELECT 'x' AS a, '' AS a UNION ALL SELECT '', '' INTO OUTFILE "@files/empty/";
SELECT count(*), min(length(c2)) FROM local("file_path" = "empty", "format" = "csv", "column_separator" = "\t");
--> 2	0
SELECT 1 AS a, 2 AS a INTO OUTFILE "@files/empty/" FORMAT AS parquet;
--! Duplicate column name [a]

INSERT INTO local("file_path" = "parts/year=2023/p1_", "format" = "parquet") SELECT amount FROM sales PARTITION (old);
WITH r AS (SELECT amount FROM sales PARTITION (recent)) INSERT INTO local("file_path" = "parts/year=2024/p2_", "format" = "parquet", "compress_type" = "zstd") SELECT * FROM r;
SELECT year, sum(amount) FROM local("file_path" = "parts/*/p{1..2}_*", "format" = "parquet", "path_partition_keys" = "year") GROUP BY year ORDER BY year;
--> 2023	19.90
--> 2024	4.25
SELECT * FROM local("file_path" = "parts/year=2023/", "format" = "parquet");
--> 19.90
SELECT * FROM local("file_path" = "parts/*.parquet", "format" = "parquet");
--! No file in 'files/parts' matches

EXPORT TABLE sales PARTITION (recent) WHERE amount > 1 TO "@files/job/e_"
PROPERTIES ("label" = "march", "columns" = "amount, day", "format" = "csv_with_names", "column_separator" = "|");
SELECT * FROM files.job;
--> 4.25	2024-03-01
SHOW EXPORT FROM `default` WHERE Label = "march" AND State = "FINISHED" AND Id > 0;
--~ "totalRows":"1"
EXPORT TABLE sales TO "@files/job/e_" PROPERTIES ("label" = "march");
--! Label [march] has already been used
EXPORT TABLE sales WHERE CAST(amount AS BIGINT) + 9223372036854775807 > amount TO "@files/job/e_" PROPERTIES ("label" = "bad");
--! range
SHOW EXPORT LIKE 'bad';
--~ bad	CANCELLED
EXPORT TABLE sales TO "@files/job2/e_" PROPERTIES ("label" = "bad");

SELECT 1 INTO OUTFILE "@files/x_" FORMAT AS orc;
--! The format 'orc' is not supported
SELECT 1 INTO OUTFILE "@files/x_" PROPERTIES ("max_file_size" = "1KB");
--! at least 5MB
SELECT 1 INTO OUTFILE "@files/x_" PROPERTIES ("colum_separator" = ",");
--! Did you mean 'column_separator'?
SELECT 1 INTO OUTFILE "@files/x_" PROPERTIES ("success_file_name" = "/../../y");
--! without a slash
SELECT 1 INTO OUTFILE "@files/../x_";
--! directory traversal
SELECT 1 INTO OUTFILE "hdfs://host/x_";
--! Start it with s3://bucket/, file:/// or @catalog/
EXPORT TABLE sales TO "@files/x_" WITH BROKER "b" ("user" = "u");
--! EXPORT WITH BROKER is not supported
CREATE VIEW v AS SELECT * FROM local("file_path" = "job", "format" = "csv");
--! local() in a view is not supported
