CREATE DATABASE Shop;
CREATE DATABASE shop;
--! exists
CREATE DATABASE IF NOT EXISTS shop;
CREATE DATABASE `a/b`;
--! Incorrect database name
CREATE DATABASE other PROPERTIES ("replication_allocation" = "tag.location.default: 1");
--! is not supported
SHOW DATABASES;
--> default
--> information_schema
--> mysql
--> Shop
SHOW DATABASES LIKE 'S%';
--> Shop
CREATE TABLE shop.Orders (id INT, amount INT DEFAULT "5") PARTITION BY RANGE(id) (FROM (0) TO (30) INTERVAL 10)
DISTRIBUTED BY HASH(id) BUCKETS 2;
USE shop;
INSERT INTO orders VALUES (1, 10), (11, 20), (21, 40);
CREATE TABLE orders (x INT);
--! already exists
CREATE TABLE IF NOT EXISTS orders (x INT);
CREATE TABLE nowhere.t (x INT);
--! Unknown database
CREATE VIEW big AS SELECT id, amount + 1 AS more FROM orders WHERE amount > 10;
SHOW TABLES;
--> big
--> Orders
SHOW FULL TABLES FROM shop WHERE Table_type = 'VIEW';
--> big	VIEW	NONE	NONE
DESC big;
--> id	int	Yes	false	NULL	
--> more	bigint	Yes	false	NULL	
-- LIKE copies the definition and the partitions, and no rows.
CREATE TABLE twin LIKE orders;
CREATE TABLE IF NOT EXISTS twin LIKE orders;
INSERT INTO twin (id) VALUES (12);
SELECT * FROM twin PARTITION (p_10_20);
--> 12	5
CREATE TABLE t LIKE big;
--! view
CREATE TABLE single (k INT);
CREATE TABLE second LIKE single;
INSERT INTO second VALUES (1);
SELECT k FROM second PARTITION (second);
--> 1
-- TRUNCATE empties partitions and keeps them.
TRUNCATE TABLE orders PARTITION (p_0_10, p_99);
--! Unknown partition 'p_99'
TRUNCATE TABLE orders PARTITION (p_10_20);
SELECT sum(amount) FROM orders;
--> 50
TRUNCATE TABLE orders;
INSERT INTO orders VALUES (11, 7);
SELECT sum(amount) FROM orders;
--> 7
SELECT count(*) FROM twin;
--> 1
DROP TABLE big;
--! DROP VIEW
DROP TABLE ordrs;
--! Did you mean 'Orders'?
DROP TABLE IF EXISTS ordrs;
DROP TABLE IF EXISTS nowhere.t;
DROP TABLE orders;
CREATE TABLE orders (id INT);
SELECT count(*) FROM orders;
--> 0
DROP DATABASE shop;
DROP DATABASE shop;
--! Unknown database
DROP DATABASE IF EXISTS shop;
CREATE DATABASE shop;
SELECT * FROM shop.twin;
--! twin
DROP DATABASE `default`;
--! cannot be dropped
-- A filter sees names as they are, whatever they hold.
SHOW TABLES WHERE Tables_in_shop <> '';
CREATE TABLE `-` (k INT);
CREATE TABLE `it's, Köln` (k INT);
SHOW TABLES WHERE Tables_in_shop <> '';
--> -
--> it's, Köln
