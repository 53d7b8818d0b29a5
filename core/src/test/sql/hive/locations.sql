-- External and broker tables over the files of a catalog.
CREATE CATALOG lake PROPERTIES ('type' = 'filesystem', 'path' = '${TMP}');
CREATE TABLE lake.visits PARTITION BY (year) AS SELECT 1 AS id, 2023 AS year UNION ALL SELECT 2, 2024;
CREATE EXTERNAL TABLE visits (id BIGINT, added STRING, year INT) ENGINE = hive PARTITION BY LIST (year) () PROPERTIES ('location' = '@lake/visits');
SELECT count(*) FROM visits;
--> 0
MSCK REPAIR TABLE visits;
--> year=2023	added
--> year=2024	added
MSCK REPAIR TABLE visits;
--> (no rows)
SELECT * FROM visits ORDER BY 1;
--> 1	NULL	2023
--> 2	NULL	2024
DROP TABLE visits;
SELECT count(*) FROM lake.visits;
--> 2

CREATE EXTERNAL TABLE t (id INT) ENGINE = hive PROPERTIES ('location' = '${TMP}/..');
--! outside the Hive directory and every catalog
CREATE EXTERNAL TABLE t (id INT) ENGINE = hive PROPERTIES ('location' = 'hdfs://127.0.0.1:21200/t');
--! is not supported

CREATE EXTERNAL TABLE lines (id INT, ok BOOLEAN, s STRING) ENGINE = broker PROPERTIES ('broker_name' = 'local', 'path' = '${TMP}/lines/', 'column_separator' = '||', 'line_delimiter' = ';');
INSERT INTO lines VALUES (1, true, 'a|b'), (2, NULL, NULL);
INSERT INTO lines VALUES (3, true, 'a;b');
--! line delimiter
SELECT * FROM lines ORDER BY 1;
--> 1	1	a|b
--> 2	NULL	NULL
CREATE EXTERNAL TABLE picked (id INT) ENGINE = broker PROPERTIES ('broker_name' = 'local', 'format' = 'parquet', 'path' = '@lake/visits/year=2023/, @lake/visits/*4/*.parquet');
SELECT sum(id) FROM picked;
--> 3
INSERT INTO picked VALUES (1);
--! not one whole folder
SHOW CREATE TABLE picked;
--~ ENGINE=broker
CREATE EXTERNAL TABLE t (id INT) ENGINE = broker PROPERTIES ('broker_name' = 'b', 'path' = '${TMP}/') BROKER PROPERTIES ('username' = 'u');
--! BROKER PROPERTIES for anything but one S3 bucket

-- An overwrite spares a table in a subfolder. Tables over the same folder are views of the same rows.
CREATE EXTERNAL TABLE outside (id INT) ENGINE = hive PROPERTIES ('location' = '@lake/nest');
CREATE EXTERNAL TABLE twin (id INT) ENGINE = hive PROPERTIES ('location' = '@lake/nest/inside');
CREATE EXTERNAL TABLE inside (id INT) ENGINE = hive PROPERTIES ('location' = '@lake/nest/inside');
INSERT OVERWRITE TABLE twin VALUES (1);
INSERT OVERWRITE TABLE outside VALUES (2);
--! would delete another table's files
SELECT * FROM inside;
--> 1

DROP CATALOG lake;
SELECT * FROM lines;
--! outside the Hive directory and every catalog
DROP TABLE lines;
