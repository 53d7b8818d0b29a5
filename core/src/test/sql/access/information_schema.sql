CREATE DATABASE Shop;
CREATE TABLE shop.Orders (
    id BIGINT NOT NULL COMMENT 'Number', day DATE NOT NULL, paid BOOLEAN DEFAULT 'true', amount DECIMAL(10, 2),
    note VARCHAR(20), seen DATETIME(3), INDEX by_note (note) USING INVERTED
) DUPLICATE KEY(id) COMMENT 'Sales'
PARTITION BY RANGE(day) (PARTITION old VALUES LESS THAN ('2025-01-01'), PARTITION new VALUES LESS THAN (MAXVALUE))
DISTRIBUTED BY HASH(id) BUCKETS 2;
INSERT INTO shop.orders (id, day) VALUES (1, '2024-01-01'), (2, '2025-01-01'), (3, '2026-01-01');
CREATE VIEW shop.big_ones AS SELECT id FROM shop.orders WHERE amount > 100;

SELECT schema_name FROM information_schema.schemata ORDER BY lower(schema_name);
--> default
--> information_schema
--> mysql
--> Shop
SELECT table_name, table_type, engine, table_rows, data_length > 0, table_comment
FROM INFORMATION_SCHEMA.TABLES WHERE table_schema = 'Shop' ORDER BY 1;
--> Orders	BASE TABLE	Doris	3	1	Sales
--> big_ones	VIEW	NULL	NULL	NULL	
SELECT column_name, ordinal_position, is_nullable, data_type, column_type, column_key, column_size, decimal_digits
FROM internal.information_schema.columns c WHERE c.table_schema LIKE 'Sh%' AND table_name = 'Orders' ORDER BY 2;
--> id	1	NO	bigint	bigint	DUP	19	0
--> day	2	NO	date	date		NULL	NULL
--> paid	3	YES	tinyint	tinyint(1)		3	0
--> amount	4	YES	decimal	decimal(10,2)		10	2
--> note	5	YES	varchar	varchar(20)		20	NULL
--> seen	6	YES	datetime	datetime(3)		NULL	3
SELECT count(*) FROM information_schema.columns WHERE table_name LIKE 'big\_ones' OR table_name = 'Orders';
--> 7
SELECT count(*) FROM information_schema.tables t (table_name, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, u)
WHERE table_name = 'internal' AND a = 'Shop';
--> 2
SELECT t.table_name, count(*) FROM information_schema.tables t JOIN information_schema.columns c USING (table_schema, table_name)
WHERE t.table_schema = 'Shop' GROUP BY 1 ORDER BY 1;
--> Orders	6
--> big_ones	1
SELECT (SELECT count(*) FROM information_schema.views v WHERE o.table_name = 'other') FROM (SELECT 'other' AS table_name) o;
--> 1
CREATE TABLE `default`.customers (region INT, id INT, name STRING) UNIQUE KEY(region, id);
SELECT constraint_type, column_name, ordinal_position FROM information_schema.table_constraints
JOIN information_schema.key_column_usage USING (table_schema, table_name, constraint_name) ORDER BY 3;
--> PRIMARY KEY	region	1
--> PRIMARY KEY	id	2
SELECT column_name, column_key, data_type FROM information_schema.columns WHERE table_name = 'customers' ORDER BY ordinal_position;
--> region	UNI	int
--> id	UNI	int
--> name		text
DROP TABLE `default`.customers;
SELECT view_definition FROM information_schema.views;
--> SELECT id FROM shop.orders WHERE amount > 100
SELECT partition_name, partition_ordinal_position, partition_method, partition_expression, table_rows
FROM information_schema.partitions ORDER BY 2;
--> old	1	RANGE	day	1
--> new	2	RANGE	day	2
SELECT index_name, non_unique, column_name, index_type FROM information_schema.statistics;
--> by_note	1	note	INVERTED
CREATE TABLE shop.inventory AS SELECT table_name FROM information_schema.tables WHERE table_schema = 'mysql';
SELECT * FROM shop.inventory;
--> user

SHOW FULL COLUMNS FROM orders FROM shop LIKE 'id';
--> id	bigint	NULL	NO	YES	NULL		select,insert,update	Number
SHOW FIELDS IN shop.big_ones;
--> id	bigint	NO	NO	NULL	
SHOW KEYS FROM shop.big_ones;
SHOW TABLE STATUS FROM shop LIKE 'ord%';
--~ Orders	Doris	NULL	NULL	3
SHOW CREATE DATABASE shop;
--> Shop	CREATE DATABASE `Shop`

USE INFORMATION_SCHEMA;
SELECT database(), count(*) FROM routines;
--> information_schema	0
SHOW FULL TABLES LIKE 'views';
--> views	SYSTEM VIEW	NONE	NONE
DESC engines;
--~ ENGINE	varchar
SELECT * FROM tabels;
--! Did you mean 'tables'?
CREATE TABLE mine (id INT);
--! are computed
DROP DATABASE mysql;
--! are computed
CREATE DATABASE MySQL;
--! mysql
