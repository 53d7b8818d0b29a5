CREATE TABLE sales (day DATE, shop INT, item VARCHAR(9), amount DECIMAL(8,2), n INT) DUPLICATE KEY(day)
PARTITION BY RANGE(day) (PARTITION feb VALUES LESS THAN ('2025-03-01'), PARTITION mar VALUES LESS THAN ('2025-04-01'))
DISTRIBUTED BY HASH(shop) BUCKETS 2;
INSERT INTO sales SELECT days_add('2025-02-27', number % 4), number % 3, 'Mug', 1.50, number FROM numbers("number" = "240");
CREATE MATERIALIZED VIEW totals AS SELECT shop, sum(amount), count(*), count(n), min(n), max(n * 2) FROM sales GROUP BY shop;
CREATE MATERIALIZED VIEW monthly AS SELECT month(s.day) AS m, lower(item) AS name, sum(n) AS sold FROM sales s WHERE n >= 200 GROUP BY m, 2;
CREATE MATERIALIZED VIEW big AS SELECT n, shop, amount * n AS worth FROM sales WHERE shop = 1 AND n > 230 ORDER BY n;
SHOW ALTER TABLE MATERIALIZED VIEW WHERE TableName = 'sales' ORDER BY CreateTime DESC LIMIT 1;
--~ big
--~ FINISHED
INSERT INTO sales VALUES ('2025-03-05', 1, 'MUG', 2, 1000), ('2025-03-05', NULL, 'Lamp', NULL, NULL);
EXPLAIN SELECT shop, sum(amount), count(*), count(n), min(n), max(n * 2) FROM sales GROUP BY shop;
--~ sales(totals)
SELECT shop, sum(amount), count(*), count(n), min(n), max(n * 2) FROM sales GROUP BY shop ORDER BY shop;
--> NULL	NULL	1	0	NULL	NULL
--> 0	120.00	80	80	0	474
--> 1	122.00	81	81	1	2000
--> 2	120.00	80	80	2	478
SELECT count(*), sum(amount) FROM sales WHERE shop = 9;
--> 0	NULL
SELECT count(shop), sum(shop), count(DISTINCT n), max(n) FROM sales;
--> 241	241	241	1000
EXPLAIN SELECT month(day), sum(n) FROM sales WHERE lower(item) = 'mug' AND n >= 200 GROUP BY 1;
--~ sales(monthly)
SELECT month(day), sum(n) FROM sales WHERE lower(item) = 'mug' AND n >= 200 GROUP BY 1 HAVING sum(n) > 0 ORDER BY 1;
--> 2	4370
--> 3	5410
SELECT month(day), sum(n) FROM sales WHERE n >= 198 GROUP BY 1 ORDER BY 1;
--> 2	4370
--> 3	5807
EXPLAIN SELECT amount * n FROM sales WHERE n > 230 AND shop = 1;
--~ sales(big)
SELECT amount * n FROM sales WHERE n > 230 AND shop = 1 ORDER BY 1;
--> 348.00
--> 352.50
--> 357.00
--> 2000.00
ALTER TABLE sales DROP COLUMN item;
--! mv=monthly
ALTER TABLE sales RENAME COLUMN n m;
--! contained by mv
DELETE FROM sales WHERE shop = 1;
--! 'monthly' lacks
ALTER TABLE sales RENAME sold;
ALTER TABLE sold ADD COLUMN m INT;
INSERT INTO sold VALUES ('2025-02-01', 2, 'Mug', 1, 300, 0);
SELECT sum(n) FROM sold WHERE n >= 200 AND month(day) = 2;
--> 4670
SHOW CREATE MATERIALIZED VIEW monthly ON sold;
--> sold	monthly	CREATE MATERIALIZED VIEW `monthly` AS SELECT month(s.day) AS `m`, lower(item) AS `name`, sum(n) AS `sold` FROM `sold` `s` WHERE n >= 200 GROUP BY 1, 2
DESC sold ALL;
--~ monthly	AGG_KEYS	m
--~ month(s.day)	n >= 200
DROP MATERIALIZED VIEW monthly ON sold;
DROP MATERIALIZED VIEW IF EXISTS monthly ON sold;
DELETE FROM sold WHERE shop = 1;
SELECT count(*), max(n * 2) FROM sold;
--> 162	600
CREATE MATERIALIZED VIEW bad AS SELECT shop, avg(n) FROM sold GROUP BY shop;
--! cannot keep 'avg(n)'
CREATE MATERIALIZED VIEW bad AS SELECT shop, sum(n) + 1 FROM sold GROUP BY shop;
--! cannot keep
CREATE MATERIALIZED VIEW bad AS SELECT shop, sum(array_sum(array_map(x -> x + n, [1]))) FROM sold GROUP BY shop;
--! A lambda in a materialized view is not supported
CREATE MATERIALIZED VIEW bad AS SELECT sum(n) FROM sold;
--! key column
CREATE MATERIALIZED VIEW bad AS SELECT shop, sum(n) FROM sold GROUP BY shop, day;
--! GROUP BY columns
CREATE MATERIALIZED VIEW bad AS SELECT shop FROM sold WHERE day < current_date();
--! nonDeterministic
CREATE MATERIALIZED VIEW bad AS SELECT shop, n + random() FROM sold;
--! nonDeterministic
CREATE MATERIALIZED VIEW bad AS SELECT shop FROM sold WHERE n < @@query_timeout;
--! variable
CREATE MATERIALIZED VIEW bad AS SELECT shop FROM sold WHERE n IN (SELECT 1);
--! subquery
CREATE MATERIALIZED VIEW bad AS SELECT shop, row_number() OVER () FROM sold;
--! window
CREATE MATERIALIZED VIEW bad AS SELECT shop FROM sold LIMIT 1;
--! LIMIT
-- A view computed in one time zone does not answer in another.
CREATE TABLE ticks (at INT) DISTRIBUTED BY HASH(at) BUCKETS 1;
SET time_zone = '+00:00';
CREATE MATERIALIZED VIEW hourly AS SELECT hour(from_unixtime(at)), count(*) FROM ticks GROUP BY 1;
SET time_zone = '+02:00';
INSERT INTO ticks VALUES (3600);
SELECT hour(from_unixtime(at)), count(*) FROM ticks GROUP BY 1;
--> 3	1
SET time_zone = '+00:00';
SELECT hour(from_unixtime(at)), count(*) FROM ticks GROUP BY 1;
--> 1	1
-- A row of a UNIQUE table leaves a filtered view when an upsert makes it fail the filter.
CREATE TABLE orders (id INT, state VARCHAR(4), v INT) UNIQUE KEY(id);
CREATE MATERIALIZED VIEW unpaid AS SELECT id, v + 1 FROM orders WHERE state = 'new';
INSERT INTO orders VALUES (1, 'new', 1), (2, 'new', 2), (3, 'new', 3), (4, 'paid', 4);
INSERT INTO orders VALUES (1, 'paid', 1), (4, 'new', 40);
DELETE FROM orders WHERE v = 2;
EXPLAIN SELECT id, v + 1 FROM orders WHERE state = 'new';
--~ orders(unpaid)
SELECT id, v + 1 FROM orders WHERE state = 'new' ORDER BY id;
--> 3	4
--> 4	41
CREATE MATERIALIZED VIEW bad AS SELECT id, sum(v) FROM orders GROUP BY id;
--! UNIQUE
CREATE MATERIALIZED VIEW bad AS SELECT v, id FROM orders;
--! all keys
CREATE TABLE sums (a INT, b INT, n INT SUM) AGGREGATE KEY(a, b) DISTRIBUTED BY HASH(a) BUCKETS 1;
CREATE MATERIALIZED VIEW parity AS SELECT a % 2, sum(n), max(b) FROM sums GROUP BY 1;
INSERT INTO sums VALUES (1, 1, 2000000000), (3, 7, 2000000000);
SELECT a % 2, sum(n), max(b) FROM sums GROUP BY 1;
--> 1	4000000000	7
CREATE MATERIALIZED VIEW bad AS SELECT a, count(*) FROM sums GROUP BY a;
--! own aggregate type
CREATE MATERIALIZED VIEW bad AS SELECT a, max(n) FROM sums GROUP BY a;
--! own aggregate type
CREATE MATERIALIZED VIEW bad AS SELECT a, sum(n) FROM sums WHERE n > 1 GROUP BY a;
--! value column
-- Sets of values unite.
CREATE TABLE clicks (page INT, visitor INT) DISTRIBUTED BY HASH(page) BUCKETS 1;
INSERT INTO clicks VALUES (1, 10), (1, 11), (2, 10);
CREATE MATERIALIZED VIEW visitors AS SELECT page, bitmap_union(to_bitmap(visitor)), hll_union(hll_hash(visitor)) FROM clicks GROUP BY page;
INSERT INTO clicks VALUES (1, 10), (2, 12), (3, NULL);
EXPLAIN SELECT bitmap_union_count(to_bitmap(visitor)), hll_union_agg(hll_hash(visitor)) FROM clicks;
--~ clicks(visitors)
SELECT bitmap_union_count(to_bitmap(visitor)), hll_union_agg(hll_hash(visitor)), hll_cardinality(hll_union(hll_hash(visitor))) FROM clicks;
--> 3	3	3
-- Groups that the view has made already are not made again, unless partitions split them.
CREATE TABLE parts (p INT, k INT, v INT) PARTITION BY RANGE(p) (PARTITION a VALUES LESS THAN (5), PARTITION b VALUES LESS THAN (9));
CREATE MATERIALIZED VIEW halves AS SELECT k % 2, count(v), sum(v) FROM parts GROUP BY 1;
INSERT INTO parts VALUES (1, 1, 10), (1, 2, NULL), (7, 3, 5);
INSERT INTO parts VALUES (1, 3, 1);
SELECT k % 2, count(v), sum(v), max(k % 2) FROM parts PARTITION (a) GROUP BY 1 HAVING count(v) < 9 ORDER BY 1;
--> 0	0	NULL	0
--> 1	2	11	1
SELECT k % 2, count(v), sum(v) FROM parts GROUP BY 1 HAVING sum(v) > 12;
--> 1	3	16
SELECT k % 2 FROM parts PARTITION (a) GROUP BY 1 ORDER BY 1;
--> 0
--> 1

-- What a view stores for each row is of no use above a grouping, even where the expression is the same.
CREATE TABLE signed (k INT, n INT) DUPLICATE KEY (k);
CREATE MATERIALIZED VIEW sizes AS SELECT k, abs(k), sum(n) FROM signed GROUP BY k, abs(k);
INSERT INTO signed VALUES (-1, 1), (-1, 2), (1, 4);
EXPLAIN SELECT abs(k), sum(n) FROM signed GROUP BY k;
--~ SCAN default.signed(sizes)
SELECT abs(k), sum(n) FROM signed GROUP BY k ORDER BY k;
--> 1	3
--> 1	4
SELECT abs(k), sum(n) FROM signed GROUP BY ROLLUP (k) ORDER BY k;
--> NULL	7
--> 1	3
--> 1	4
