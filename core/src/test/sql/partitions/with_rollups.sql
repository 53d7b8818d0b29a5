-- Rollups and views follow every way in which rows come and go by partition.
CREATE TABLE sales (d DATE NOT NULL, shop INT, n BIGINT SUM) AGGREGATE KEY(d, shop)
AUTO PARTITION BY RANGE (date_trunc(d, 'month')) () DISTRIBUTED BY HASH(shop) BUCKETS 2 ROLLUP (by_shop (shop, n));
INSERT INTO sales SELECT days_add('2025-01-01', number % 59), number % 2, 1 FROM numbers("number" = "590");
EXPLAIN SELECT shop, sum(n) FROM sales GROUP BY shop;
--~ by_shop
ALTER TABLE sales ADD TEMPORARY PARTITION redo VALUES [("2025-02-01"), ("2025-03-01"));
INSERT INTO sales TEMPORARY PARTITION (redo) VALUES ('2025-02-02', 1, 1000);
SELECT sum(n) FROM sales;
--> 590
ALTER TABLE sales REPLACE PARTITION (p20250201000000) WITH TEMPORARY PARTITION (redo);
SELECT sum(n) FROM sales;
--> 1310
INSERT OVERWRITE TABLE sales PARTITION (*) VALUES ('2025-01-05', 0, 5);
ALTER TABLE sales DROP PARTITION p20250201000000;
SELECT sum(n) FROM sales;
--> 5
RECOVER PARTITION p20250201000000 FROM sales;
BEGIN;
INSERT INTO sales VALUES ('2025-06-01', 0, 20);
INSERT INTO sales VALUES ('2025-06-01', 0, 20), ('2025-07-01', 1, 1);
SELECT sum(n) FROM sales;
--> 1046
COMMIT;
SELECT shop, sum(n) FROM sales GROUP BY shop ORDER BY shop;
--> 0	45
--> 1	1001
ALTER TABLE sales DROP PARTITION p20250701000000;
ALTER TABLE sales DROP ROLLUP by_shop;
RECOVER PARTITION p20250701000000 FROM sales;
--! have changed
ALTER TABLE sales RENAME COLUMN d day;
INSERT INTO sales VALUES ('2026-01-01', 0, 1);
TRUNCATE TABLE sales PARTITION (p20250201000000);
SELECT sum(n) FROM sales;
--> 46
CREATE TABLE users (id INT, d DATE NOT NULL, v INT) UNIQUE KEY(id, d) AUTO PARTITION BY RANGE (date_trunc(d, 'year')) ();
MERGE INTO users u USING (SELECT 1 AS id, DATE '2030-01-01' AS d) s ON u.id = s.id WHEN NOT MATCHED THEN INSERT (id, d, v) VALUES (s.id, s.d, 1);
SET enable_unique_key_partial_update = true;
INSERT INTO users (id, d) VALUES (1, '2030-01-01'), (2, '2031-01-01');
SELECT id, v FROM users ORDER BY id;
--> 1	1
--> 2	NULL
