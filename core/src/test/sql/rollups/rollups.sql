CREATE TABLE visits (day INT, city VARCHAR(9), page INT, n BIGINT SUM, longest INT MAX) AGGREGATE KEY(day, city, page)
PARTITION BY RANGE(day) (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20))
DISTRIBUTED BY HASH(page) BUCKETS 2 ROLLUP (by_city (city, n, longest));
INSERT INTO visits SELECT number % 20, if(number % 2 = 0, 'Oslo', 'Rome'), number, 1, number FROM numbers("number" = "400");
INSERT INTO visits VALUES (0, 'Oslo', 0, 5, 1000), (15, 'Bern', 1, 2, 2);
SELECT city, sum(n), max(longest), count(DISTINCT city) FROM visits GROUP BY city ORDER BY city;
--> Bern	2	2	1
--> Oslo	205	1000	1
--> Rome	200	399	1
EXPLAIN SELECT city, sum(n), max(longest), count(DISTINCT city) FROM visits GROUP BY city;
--~ visits(by_city)
EXPLAIN SELECT * FROM (SELECT DISTINCT city FROM visits PARTITION (a)) c;
--~ visits(by_city)
SELECT DISTINCT city FROM visits PARTITION (a) ORDER BY city;
--> Oslo
--> Rome
-- None of these survives the merging of rows.
SELECT count(*), count(n), min(n), sum(longest), sum(n + 1), sum(DISTINCT n) FROM visits WHERE city = 'Oslo';
--> 200	200	1	40800	405	7
SELECT (SELECT count(1) FROM visits), (SELECT sum(1) FROM visits), (SELECT sum(n) FROM visits WHERE n > 1), (SELECT count(city) FROM visits);
--> 401	401	8	401
SELECT count(*) FROM (SELECT city FROM visits) c;
--> 401
SELECT DISTINCT count(*) OVER () FROM visits;
--> 401
SELECT city, sum(n) FROM visits GROUP BY ROLLUP (city) ORDER BY city;
--> NULL	407
--> Bern	2
--> Oslo	205
--> Rome	200
-- A join on keys keeps the table's own sums right, but not those of the other side.
CREATE TABLE cities (city VARCHAR(9), people INT) DISTRIBUTED BY HASH(city) BUCKETS 1;
INSERT INTO cities VALUES ('Oslo', 1), ('Oslo', 1), ('Pisa', 3);
EXPLAIN SELECT c.city, sum(n) FROM cities c LEFT JOIN visits v ON c.city = v.city GROUP BY c.city;
--~ visits(by_city)
SELECT c.city, sum(n) FROM cities c LEFT JOIN visits v ON c.city = v.city GROUP BY c.city ORDER BY 1;
--> Oslo	410
--> Pisa	NULL
SELECT sum(people) FROM cities c JOIN visits v ON c.city = v.city;
--> 400
SELECT sum(x.n), sum(y.n) FROM visits x JOIN visits y ON x.city = y.city;
--> 81002	81002
-- Every kind of write keeps it right.
DELETE FROM visits WHERE page = 3;
--! rollup 'by_city' lacks
DELETE FROM visits WHERE city = 'Bern';
ALTER TABLE visits ADD ROLLUP by_day (day, n), by_page (page, day, n) FROM visits;
SHOW ALTER TABLE ROLLUP WHERE RollupIndexName = 'by_page';
--~ FINISHED
BEGIN;
INSERT INTO visits VALUES (12, 'Oslo', 9, 100, 0);
SELECT sum(n) FROM visits WHERE day = 12;
--> 120
COMMIT;
TRUNCATE TABLE visits PARTITION (a);
OPTIMIZE TABLE visits;
SELECT city, sum(n) FROM visits GROUP BY city ORDER BY city;
--> Oslo	200
--> Rome	100
EXPLAIN SELECT sum(n) FROM visits WHERE day = 12;
--~ visits(by_day)
--~ partitions=1/2
ALTER TABLE visits ADD COLUMN shortest INT MIN DEFAULT "3" TO by_day;
ALTER TABLE visits DROP COLUMN longest;
ALTER TABLE visits RENAME ROLLUP by_day daily;
ALTER TABLE visits DROP ROLLUP by_page;
SELECT sum(n), min(shortest) FROM visits WHERE day = 12;
--> 120	3
SHOW CREATE TABLE visits;
--~ ROLLUP (
--~ `by_city` (`city`, `n`),
--~ `daily` (`day`, `n`, `shortest`)
CREATE TABLE bare LIKE visits;
CREATE TABLE partly LIKE visits WITH ROLLUP (by_city);
ALTER TABLE bare DROP ROLLUP daily;
--! does not exist
DESC partly ALL;
--> partly	AGG_KEYS	day	int	int	Yes	true	NULL		true		
--> 		city	varchar(9)	varchar(9)	Yes	true	NULL		true		
--> 		page	int	int	Yes	true	NULL		true		
--> 		n	bigint	bigint	Yes	false	NULL	SUM	true		
--> 		shortest	int	int	Yes	false	3	MIN	true		
--> 											
--> by_city	AGG_KEYS	city	varchar(9)	varchar(9)	Yes	true	NULL		true		
--> 		n	bigint	bigint	Yes	false	NULL	SUM	true		
SHOW TABLETS FROM partly ORDER BY TabletId LIMIT 7, 5;
--~ NORMAL
ALTER TABLE visits DROP COLUMN city;
--! needs at least one key
ALTER TABLE visits ADD ROLLUP daily (day);
--! already exists
ALTER TABLE visits ADD ROLLUP other (page, n) FROM daily;
--! Unknown column 'page'
ALTER TABLE visits RENAME daily;
--! already exists
-- A rollup of a UNIQUE table follows upserts, late rows and deletes, although it does not list the sequence column.
CREATE TABLE orders (id INT, shop INT, seq INT, v INT) UNIQUE KEY(id, shop) DISTRIBUTED BY HASH(id) BUCKETS 2
ROLLUP (by_shop (shop, id, v)) PROPERTIES ("function_column.sequence_col" = "seq", "enable_unique_key_merge_on_write" = "false");
INSERT INTO orders VALUES (1, 7, 5, 10), (2, 7, 5, 20), (3, 7, 5, 30);
INSERT INTO orders VALUES (1, 7, 4, 11), (2, 7, 6, 21);
DELETE FROM orders WHERE seq = 5 AND v = 30;
UPDATE orders SET v = v + 100 WHERE shop = 7 AND id = 1;
EXPLAIN SELECT id, v FROM orders WHERE shop = 7;
--~ orders(by_shop)
SELECT id, v FROM orders WHERE shop = 7 ORDER BY id;
--> 1	110
--> 2	21
-- Overwrites, temporary and generated partitions, and the recycle bin.
CREATE TABLE loads (d INT NOT NULL, c INT, n INT SUM) AGGREGATE KEY(d, c) AUTO PARTITION BY LIST(d) () DISTRIBUTED BY HASH(c) BUCKETS 1 ROLLUP (by_c (c, n));
INSERT INTO loads VALUES (1, 1, 1), (2, 1, 10), (3, 1, 100);
INSERT OVERWRITE TABLE loads PARTITION (p11) VALUES (1, 1, 2);
ALTER TABLE loads ADD TEMPORARY PARTITION next VALUES IN (2);
INSERT INTO loads TEMPORARY PARTITION (next) VALUES (2, 1, 20);
CREATE MATERIALIZED VIEW by_d AS SELECT d, sum(n) FROM loads GROUP BY d;
SELECT (SELECT sum(n) FROM loads WHERE c = 1), (SELECT sum(n) FROM loads WHERE d > 0);
--> 112	112
ALTER TABLE loads REPLACE PARTITION (p21) WITH TEMPORARY PARTITION (next);
ALTER TABLE loads DROP PARTITION p31;
RECOVER PARTITION p31 FROM loads;
DROP TABLE loads;
RECOVER TABLE loads;
EXPLAIN SELECT sum(n) FROM loads WHERE c = 1;
--~ loads(by_c)
SELECT (SELECT sum(n) FROM loads WHERE c = 1), (SELECT sum(n) FROM loads WHERE d > 0);
--> 122	122
ALTER TABLE loads DROP PARTITION p31;
ALTER TABLE loads DROP ROLLUP by_d;
RECOVER PARTITION p31 FROM loads;
--! changed
