-- What every release must answer on the warehouse in warehouse.zip, and on one restored from its backup.
USE shop;
SELECT @@query_timeout;
--> 77
SHOW GRANTS FOR 'ann'@'%';
--~ Select_priv[amount, city]
--~ Load_priv
SHOW CREATE TABLE sales;
--~ `Sales`
--~ In euros
--~ One row a sale

SELECT count(*), min(id), max(id), sum(amount), count(note) FROM sales;
--> 901	200	5000	1135.00	900
SELECT count(*) FROM sales PARTITION (march);
--> 501
SELECT * FROM takings ORDER BY city;
--> Malmö	562.50
--> Oslo	562.50
--> Rome	10.00
EXPLAIN SELECT city, count(*) FROM sales GROUP BY city;
--~ (by_city)

-- These find nothing if buckets, bounds or filters are read otherwise than they were written.
SELECT note FROM sales WHERE id IN (202, 204, 1998) ORDER BY id;
--> order 101
--> order 102
--> order 999
SELECT id FROM sales WHERE note LIKE '%der 765%';
--> 1530
EXPLAIN SELECT note FROM sales WHERE note LIKE '%refund%';
--~ files=0/

SELECT status, count(*) FROM orders GROUP BY status ORDER BY status;
--> new	300
--> paid	199
SELECT total FROM lines ORDER BY total;
--> 15
--> 40
SELECT shop, count(*), sum(pieces) FROM stock GROUP BY shop ORDER BY shop;
--> Oslo	300	457
--> Rome	1	4
SELECT pieces FROM stock WHERE shop = 'Oslo' AND item = 149;
--> 2

SELECT hits, fastest, slowest, agent, title, bitmap_to_string(users) FROM visits WHERE site = 'a' AND page = 5;
--> 3	10	30	new	first	5,105
SELECT bitmap_union_count(users), hll_union_agg(devices), quantile_percent(quantile_union(waits), 0.5) FROM visits;
--> 301	5	20
SELECT site, sum(hits) FROM clicks GROUP BY site ORDER BY site;
--> a	600
--> b	5
EXPLAIN SELECT site, sum(hits) FROM clicks GROUP BY site;
--~ (by_site)

SELECT * FROM people WHERE id >= 199 ORDER BY id;
--> 199	7	n199	30
--> 200	7	inline	40
--> 201	8	late	5000000000

SELECT * FROM one_of_each ORDER BY k;
--> 1	1	-128	-170141183460469231731687303715884105727	1.5	-2.25	1234567890123456789012345678.0123456789	0001-01-01	2025-03-01 12:34:56.789012	NOK	日本語	10.0.0.1	2001:db8::1	{"a":[1,null]}	["x", null]	{"up":3}	{"name":"Ana", "days":["2024-05-01"]}
--> 2	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
SELECT * FROM many_of_each ORDER BY k LIMIT 199, 2;
--> 1	1	-128	-170141183460469231731687303715884105727	1.5	-2.25	1234567890123456789012345678.0123456789	0001-01-01	2025-03-01 12:34:56.789012	NOK	日本語	10.0.0.1	2001:db8::1	{"a":[1,null]}	["x", null]	{"up":3}	{"name":"Ana", "days":["2024-05-01"]}
--> 2	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

-- The delimiter and the types of a text CTAS are in the catalog.
SELECT * FROM files.reports.takings WHERE city = 'Rome';
--> Rome	10.00	007

-- New rows must meet the old ones: in their buckets, by their sequence values, and in their sketches.
INSERT INTO orders VALUES (7, 'late', 4), (8, 'late', 1), (300, 'sent', 3);
SELECT id, status FROM orders WHERE id IN (7, 8, 300) ORDER BY id;
--> 8	paid
--> 300	sent
INSERT INTO lines (price, items) VALUES (1, 1);
SELECT count(DISTINCT id), sum(total) FROM lines;
--> 3	56
INSERT INTO visits VALUES ('a', 5, 4, 1, 1, 'newest', NULL, to_bitmap(105), hll_hash(3), to_quantile_state(20, 2048));
INSERT INTO sales VALUES ('2025-05-01', 1, 'Rome', 1, NULL);
INSERT INTO hits VALUES ('2025-05-05', 'cart');
ALTER TABLE hits REPLACE PARTITION (p20250301000000) WITH TEMPORARY PARTITION (redo);
SELECT page FROM hits ORDER BY day;
--> shop
--> help
--> cart

OPTIMIZE TABLE sales;
OPTIMIZE TABLE stock;
OPTIMIZE TABLE visits;
OPTIMIZE TABLE people;
SELECT (SELECT sum(amount) FROM takings), (SELECT sum(pieces) FROM stock), (SELECT sum(fax) FROM people);
--> 1136.00	461	1415
SELECT sum(hits), bitmap_union_count(users), hll_union_agg(devices) FROM visits;
--> 609	301	5
DROP TABLE files.reports.takings;
