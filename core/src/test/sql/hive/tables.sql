-- Hive tables that Tarn makes, fills and reads.
CREATE DATABASE shop;
USE shop;
CREATE TABLE sales (id INT COMMENT 'Number', amount DECIMAL(9,2), at DATETIME, city VARCHAR(4), day DATE) ENGINE = hive COMMENT 'Sold' PARTITION BY LIST (city, day) ();
SELECT count(*) FROM sales;
--> 0
INSERT INTO sales VALUES (1, 1.5, '2024-01-01 10:00:00.25', 'a/=b', '2024-01-01'), (2, 2.5, NULL, 'Köln', '2024-01-02'), (3, NULL, NULL, NULL, '2025-01-02');
INSERT INTO sales (id, city, day) SELECT 4, 'Köln', '2024-01-02';
SELECT * FROM sales ORDER BY id;
--> 1	1.50	2024-01-01 10:00:00.250000	a/=b	2024-01-01
--> 2	2.50	NULL	Köln	2024-01-02
--> 3	NULL	NULL	NULL	2025-01-02
--> 4	NULL	NULL	Köln	2024-01-02
SHOW PARTITIONS FROM sales;
--> city=Köln/day=2024-01-02
--> city=__HIVE_DEFAULT_PARTITION__/day=2025-01-02
--> city=a%2F%3Db/day=2024-01-01
SELECT id FROM sales WHERE year(day) = 2024 AND city <> 'Köln' OR city IS NULL ORDER BY 1;
--> 1
--> 3
SELECT id FROM shop.sales WHERE day > '2024-01-01' AND day <= '2024-01-02' AND sales.id > 2;
--> 4
CREATE TABLE cities (name VARCHAR(9), country CHAR(2));
INSERT INTO cities VALUES ('Köln', 'DE');
SELECT country, sum(id) FROM sales JOIN cities ON city = name GROUP BY 1;
--> DE	6

-- A timestamp in Parquet is a moment.
SET time_zone = '+00:00';
INSERT INTO sales VALUES (5, 0, '2024-06-01 12:00:00', 'x', '2024-06-01');
SET time_zone = 'Europe/Berlin';
SELECT at FROM sales WHERE id = 5;
--> 2024-06-01 14:00:00.000000

-- An overwrite replaces the partitions that get rows, and may read them.
INSERT OVERWRITE TABLE sales SELECT id + 10, amount, at, city, day FROM sales WHERE id = 2;
SELECT id FROM sales ORDER BY 1;
--> 1
--> 3
--> 5
--> 12
INSERT OVERWRITE TABLE sales SELECT n, 1, NULL, 'Köln', '2024-01-02' FROM (SELECT '1' AS n UNION ALL SELECT 'x') t;
--! The value 'x' does not fit the column 'id'
INSERT INTO sales (id, city) VALUES (1, 'Paris');
--! does not fit the column 'city'
SELECT sum(id) FROM sales;
--> 21

DESC sales;
--> id	int	Yes	false	NULL	
--> amount	decimal(9,2)	Yes	false	NULL	
--> at	datetime(6)	Yes	false	NULL	
--> city	varchar(4)	Yes	false	NULL	
--> day	date	Yes	false	NULL	
SHOW TABLES;
--> cities
--> sales
SELECT table_type, engine, table_comment FROM information_schema.tables WHERE table_name = 'sales';
--> BASE TABLE	hive	Sold
SELECT column_comment FROM information_schema.columns WHERE table_name = 'sales' AND ordinal_position = 1;
--> Number
SHOW CREATE TABLE sales;
--~ COMMENT "Sold"
SELECT p.PART_NAME FROM sys.TBLS t JOIN sys.`PARTITIONS` p USING (TBL_ID) WHERE t.TBL_NAME = 'sales' AND t.TBL_TYPE = 'MANAGED_TABLE' ORDER BY 1 DESC LIMIT 1;
--> city=x/day=2024-06-01
SELECT * FROM sys.TARN_USERS;
--! does not exist
DELETE FROM sys.TBLS WHERE TBL_ID > 0;
--! are computed

CREATE TABLE sales (n INT);
--! already exists
CREATE TABLE cities (n INT) ENGINE = hive;
--! already exists
CREATE TABLE IF NOT EXISTS sales (n INT) ENGINE = hive;
DELETE FROM sales WHERE id = 1;
--! not one of Tarn's own tables
ALTER TABLE sales ADD COLUMN n INT;
--! not one of Tarn's own tables
SELECT * FROM sales PARTITION (p);
--! PARTITION (…) on a Hive or Iceberg table is not supported
CREATE TABLE t (a INT, b INT) ENGINE = hive PARTITION BY LIST (a) ();
--! must be at the end
CREATE TABLE t (a INT) ENGINE = hive PROPERTIES ('file_format' = 'orc');
--! The file format 'orc' is not supported
CREATE TABLE t (a INT) ENGINE = hive PROPERTIES ('field.delim' = ',');
--! Unknown table property 'field.delim'
CREATE TABLE t (a INT) ENGINE = hive DISTRIBUTED BY HASH (a);
--! DISTRIBUTED BY with ENGINE=hive is not supported
CREATE TABLE t (a LARGEINT) ENGINE = hive;
--! The type largeint in a Hive table
CREATE TABLE t (a INT) ENGINE = mysql;
--! ENGINE=mysql is not supported

-- Doris's older form stands for another table.
CREATE EXTERNAL TABLE alias (city STRING, id BIGINT) ENGINE = hive PROPERTIES ('database' = 'shop', 'table' = 'sales');
INSERT INTO alias VALUES ('new', 7);
SELECT * FROM alias WHERE city = 'new';
--> new	7
ANALYZE TABLE alias;
--! Statistics of 'alias', which stands for another table, is not supported
DROP TABLE alias;
CREATE EXTERNAL TABLE alias (id INT) ENGINE = hive PROPERTIES ('table' = 'sales', 'hive.metastore.uris' = 'thrift://127.0.0.1:21200');
--! hive.metastore.uris other than
CREATE TABLE alias (id INT) ENGINE = iceberg PROPERTIES ('iceberg.hive.metastore.uris' = 'thrift://127.0.0.1:21200');
--! iceberg.hive.metastore.uris other than
CREATE TABLE alias (id INT) ENGINE = iceberg PROPERTIES ('iceberg.database' = 'shop');
--! 'iceberg.table' is missing
CREATE TABLE alias ENGINE = iceberg PROPERTIES ('iceberg.table' = 'sales', 'iceberg.catalog.type' = 'glue');
--! catalog.type 'glue' is not supported
CREATE EXTERNAL TABLE alias (id INT) ENGINE = hive PROPERTIES ('database' = 'shop', 'table' = 'elsewhere');
--! import-metastore

CREATE TABLE copied ENGINE = hive PARTITION BY LIST (Day) () AS SELECT id AS Id, day AS Day FROM sales;
SELECT count(*), count(DISTINCT day) FROM copied;
--> 5	4
CREATE TABLE failed ENGINE = hive PROPERTIES ('file_format' = 'text') AS SELECT 'a\nb' AS s;
--! line break
DROP TABLE sales;
SHOW TABLES;
--> cities
--> copied
CREATE EXTERNAL TABLE sales (id INT) ENGINE = hive;
SELECT count(*) FROM sales;
--> 0
CREATE TABLE zoned ENGINE = hive AS SELECT CAST('2024-01-01 00:00:00+00:00' AS TIMESTAMPTZ) AS at;
SELECT * FROM zoned;
--> 2024-01-01 01:00:00.000000
