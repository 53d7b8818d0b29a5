CREATE TABLE sales (k INT NOT NULL, city VARCHAR(10), amount DECIMAL(6,2));
INSERT INTO sales VALUES (1, 'Oslo', 1.5), (2, 'Oslo', 2.5), (30, 'Rome', NULL);
CREATE TABLE totals AS SELECT city, sum(amount) AS total FROM sales GROUP BY city;
SELECT * FROM totals ORDER BY city;
--> Oslo	4.00
--> Rome	NULL
CREATE TABLE totals AS SELECT 1 AS n;
--! already exists
CREATE TABLE IF NOT EXISTS totals AS SELECT 'Lima' AS city, 1 AS total;
SELECT count(*) FROM totals;
--> 2
CREATE TABLE placed (id, town) DUPLICATE KEY(id)
PARTITION BY RANGE(id) (PARTITION low VALUES LESS THAN ("10"), PARTITION high VALUES LESS THAN MAXVALUE)
DISTRIBUTED BY HASH(town) BUCKETS 4 PROPERTIES ("compression" = "zstd") AS SELECT k, city FROM sales;
SELECT id, town FROM placed PARTITION (high);
--> 30	Rome
CREATE TABLE nothing AS SELECT * FROM sales WHERE k > 100;
SELECT count(*) FROM nothing;
--> 0
-- A row that fails takes the table with it.
CREATE TABLE half PARTITION BY RANGE(k) (PARTITION low VALUES LESS THAN ("10")) AS SELECT * FROM sales;
--! the row (30, 'Rome', NULL): there is no partition for this tuple
SELECT * FROM half;
--! does not exist
CREATE TABLE half AS SELECT k, NULL AS unknown FROM sales;
SELECT count(*), count(unknown) FROM half;
--> 3	0
CREATE TABLE stored STORE AS (type => 'json') AS SELECT 1 AS n;
--! STORE AS for a table in a database is not supported
