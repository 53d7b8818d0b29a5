-- Totals that the catalog knows.
CREATE TABLE t (k INT, day DATE, amount DECIMAL(9,2), note STRING) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 2;
SELECT count(*), count(day), min(k), max(day) FROM t;
--> 0	0	NULL	NULL
INSERT INTO t SELECT number, if(number % 10 = 0, NULL, date_add('2025-01-01', INTERVAL number DAY)), number / 4, 'n' FROM numbers('number' = '200');
INSERT INTO t VALUES (-5, NULL, NULL, NULL);
SELECT count(*), count(1), count(NULL), count(day), min(k), max(k), min(day), max(day), max(amount) FROM t;
--> 201	201	0	180	-5	199	2025-01-02	2025-07-19	49.75
SELECT count(*), count(day), min(k), max(day), max(amount) FROM t;
--> 201	180	-5	2025-07-19	49.75
EXPLAIN VERBOSE SELECT count(*), max(k) FROM t;
--~ VALUES (CAST('201' AS BIGINT), 199)
SELECT (SELECT max(k) FROM t) - (SELECT count(*) FROM t), (SELECT count(*) FROM t WHERE t.k < u.k) FROM t u WHERE k = 3;
--> -2	4
-- Bounds still take in the rows that are deleted.
DELETE FROM t WHERE k > 150;
SELECT count(*) FROM t;
--> 152
SELECT max(k), count(day) FROM t;
--> 150	135
CREATE TABLE sums (k INT, n BIGINT SUM) AGGREGATE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO sums VALUES (1, 5), (2, 5);
INSERT INTO sums VALUES (1, 5);
SELECT count(*), max(n) FROM sums;
--> 2	10

-- A grouping by the sort key runs in slices, which must neither lose nor split a key.
CREATE TABLE lines (id BIGINT NOT NULL, customer INT, quantity INT) DUPLICATE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 1;
INSERT INTO lines SELECT number DIV 2 * 2 - 1000, number % 1000, if(number % 1000 = 7, NULL, number % 2 + 1) FROM numbers('number' = '2400000');
SELECT count(*), min(n), max(n), sum(total) FROM (SELECT id, count(*) n, sum(quantity) total FROM lines GROUP BY id, id) g;
--> 1200000	2	2	3595200
EXPLAIN VERBOSE SELECT id, count(*) FROM lines GROUP BY id;
--~ UNION ALL

-- The optional side of an outer join is grouped first. Customers from 900 have no lines, and 5 is there twice.
CREATE TABLE customers (id INT, region INT) DISTRIBUTED BY HASH (id) BUCKETS 1;
INSERT INTO customers SELECT number, number DIV 900 FROM numbers('number' = '1100') UNION ALL SELECT 5, 2 UNION ALL SELECT NULL, 3;
SELECT region, count(*), count(quantity), sum(quantity), min(l.id), max(quantity)
FROM customers c LEFT JOIN lines l ON l.customer = c.id AND l.customer < 900 GROUP BY region ORDER BY region;
--> 0	2160000	2157600	3235200	-1000	2
--> 1	200	0	NULL	NULL	NULL
--> 2	2400	2400	4800	-996	2
--> 3	1	0	NULL	NULL	NULL
SELECT count(*), count(quantity) FROM lines l RIGHT JOIN customers c ON l.customer = c.id;
--> 2402501	2400000
EXPLAIN VERBOSE SELECT region, count(quantity) FROM customers c LEFT JOIN lines l ON l.customer = c.id GROUP BY region;
--~ coalesce(sum(coalesce(

-- Java adds DECIMALs of more than 38 digits, so the engine cannot merge their partial sums.
CREATE TABLE prices (customer INT, price DECIMAL(9,2));
INSERT INTO prices VALUES (5, 1.25), (5, 2);
SELECT /*+ SET_VAR(force_shortcuts = true, enable_decimal256 = true) */ sum(price) FROM customers c LEFT JOIN prices p ON p.customer = c.id;
--> 6.50

-- A grouping with no aggregate is grouped early only once.
CREATE TABLE owners (id INT);
CREATE TABLE pets (owner INT);
INSERT INTO owners VALUES (1), (2);
INSERT INTO pets VALUES (1), (1);
SET force_shortcuts = true;
SELECT id FROM owners LEFT JOIN pets ON id = owner GROUP BY id ORDER BY id;
--> 1
--> 2
