CREATE TABLE sales (shop INT, item INT, amount INT);
INSERT INTO sales VALUES (1, 7, 50), (2, 7, 5), (2, 8, 5), (3, 9, 20);
CREATE TABLE shops (city VARCHAR(9), shop INT);
INSERT INTO shops VALUES ('Oslo', 1), ('Bern', 2);

-- A name that two tables have means the item that was selected under it.
SELECT shops.shop, count(*) FROM sales LEFT JOIN shops ON sales.shop = shops.shop GROUP BY shop ORDER BY 1;
--> NULL	1
--> 1	1
--> 2	2

-- Of two items with one name, ORDER BY takes the alias, unless its key holds an aggregate.
SELECT shop, -shop AS shop FROM sales GROUP BY 1 ORDER BY shop;
--> 3	-3
--> 2	-2
--> 1	-1
SELECT -shop AS shop FROM sales GROUP BY sales.shop ORDER BY shop * 100 + count(*);
--> -1
--> -2
--> -3

-- USING leaves its column where the left table has it.
SELECT * FROM shops JOIN sales USING (shop) WHERE shop = 1;
--> Oslo	1	7	50

-- WITH may rename only the first columns.
WITH renamed (store) AS (SELECT * FROM sales) SELECT store, item FROM renamed WHERE amount = 20;
--> 3	9
WITH renamed (a, b, c) AS (SELECT * FROM shops) SELECT * FROM renamed;
--! has 2 columns but 3 column names

SELECT * EXCEPT (item) REPLACE (amount * 2 AS amount) FROM sales WHERE shop = 1;
--> 1	100
SELECT s.* REPLACE (upper(city) city, shop + 1 AS shop) FROM shops s WHERE shop = 1;
--> OSLO	2
SELECT * REPLACE (1 AS item) EXCEPT (item) FROM sales;
--! Column 'item' is replaced or left out already
SELECT * REPLACE (1 AS price) FROM sales;
--! Unknown column 'price'

-- A grouping set can leave out a constant like any other key.
SELECT 'all' AS label, sum(amount) + 0 FROM sales GROUP BY ROLLUP (label) ORDER BY 1;
--> NULL	80
--> all	80

SELECT shop, amount, count(*) FROM sales WHERE shop = 2 GROUP BY shop;
--! neither in GROUP BY nor in an aggregate
SET sql_mode = '';
CREATE VIEW loose AS SELECT shop, amount, count(*) AS n FROM sales WHERE shop = 2 GROUP BY shop;
SET sql_mode = DEFAULT;
SELECT * FROM loose;
--> 2	5	2

SELECT count(*) FROM sales JOIN [shuffle[skew(sales.shop(2, 3))]] shops USING (shop);
--> 3

-- An argument that must be constant may be any expression over constants.
SELECT lag(amount, abs(-1) + 1, 0) OVER (ORDER BY shop, item) FROM sales ORDER BY shop, item;
--> 0
--> 0
--> 50
--> 5
SELECT lag(amount, item) OVER (ORDER BY shop) FROM sales;
--! must be a constant

SELECT sum(array_sum(array_map(x -> x * 2, [1, 2]))) FROM shops;
--> 12
SELECT array_sort((a, b) -> length(a) - length(b), ['ccc', 'b', 'dd', 'a']), array_sort((a, b) -> b - a, collect_list(shop)) FROM sales;
--> ["b", "a", "dd", "ccc"]	[3, 2, 2, 1]

-- IN looks inside a subquery's bitmaps.
SELECT DISTINCT item FROM sales WHERE item IN (SELECT bitmap_from_array([shop + 6, 100]) FROM shops) ORDER BY 1;
--> 7
--> 8
SELECT item FROM sales WHERE item NOT IN (SELECT to_bitmap(shop + 6) FROM shops);
--> 9

SELECT pair, pair.col2 FROM (SELECT 1) one LATERAL VIEW explode_map({'a': 5}) m AS pair;
--> {"col1":"a", "col2":5}	5
SELECT count(*), is_null_pred(max(piece)), is_not_null_pred(max(piece)) FROM shops LATERAL VIEW explode_split('', ',') s AS piece;
--> 0	1	0
SELECT date_floor('2025-03-01 10:17:00', INTERVAL 15 MINUTE), date_ceil('2025-03-01 10:17:00', INTERVAL 6 HOUR);
--> 2025-03-01 10:15:00	2025-03-01 12:00:00

-- An alias stands in its table's database.
CREATE DATABASE depot;
CREATE TABLE depot.crates AS SELECT 4 AS n;
SELECT depot.c.n, internal.depot.c.n FROM depot.crates c;
--> 4	4
SELECT depot.crates.n FROM depot.crates c;
--! Unknown column
