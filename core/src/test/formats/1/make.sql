-- Made warehouse.zip. Up to 100 rows of a write lie in the catalog, and more in Parquet files.
-- Compaction is off wherever several runs or deleted rows are to stay as they are.
CREATE DATABASE Shop;
USE Shop;

-- DUPLICATE: ranges, buckets, filters, a materialized view, deleted rows and inline rows.
CREATE TABLE Sales (
  day DATE NOT NULL, id BIGINT, city VARCHAR(20), amount DECIMAL(10,2) COMMENT 'In euros', note STRING,
  INDEX pieces (note) USING NGRAM_BF
) DUPLICATE KEY (day, id) COMMENT 'One row a sale'
PARTITION BY RANGE (day) (PARTITION march VALUES [('2025-03-01'), ('2025-04-01')), PARTITION later VALUES LESS THAN MAXVALUE)
DISTRIBUTED BY HASH (id) BUCKETS 4
PROPERTIES ('bloom_filter_columns' = 'id', 'disable_auto_compaction' = 'true');
INSERT INTO Sales SELECT if(number < 600, '2025-03-10', '2025-04-10'), 2 * number, if(number % 2 = 0, 'Oslo', 'Malmö'), 1.25,
  concat('order ', number) FROM numbers('number' = '1000');
DELETE FROM Sales WHERE id < 200;
INSERT INTO Sales VALUES ('2025-03-11', 5000, 'Rome', 10, NULL), ('2025-03-11', 5002, 'Rome', 20, NULL);
DELETE FROM Sales WHERE id = 5002;
CREATE MATERIALIZED VIEW by_city AS SELECT city, sum(amount), count(*) FROM Sales GROUP BY city;

-- UNIQUE, merged on write: a sequence column, a tombstone, AUTO_INCREMENT and a generated column.
CREATE TABLE orders (id BIGINT, status VARCHAR(8), changed INT) UNIQUE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 3
PROPERTIES ('function_column.sequence_col' = 'changed', 'disable_auto_compaction' = 'true');
INSERT INTO orders SELECT number, 'new', 1 FROM numbers('number' = '500');
INSERT INTO orders SELECT number, 'paid', 2 FROM numbers('number' = '200');
INSERT INTO orders (id, changed, __DORIS_DELETE_SIGN__) VALUES (7, 5, 1);
CREATE TABLE lines (id BIGINT NOT NULL AUTO_INCREMENT, price INT, items INT, total BIGINT AS (price * items)) UNIQUE KEY (id);
INSERT INTO lines (price, items) VALUES (20, 2), (5, 3);

-- UNIQUE, merged on read, with lists.
CREATE TABLE stock (shop VARCHAR(8) NOT NULL, item INT, pieces INT) UNIQUE KEY (shop, item)
PARTITION BY LIST (shop) (PARTITION north VALUES IN ('Oslo', 'Malmö'), PARTITION south VALUES IN ('Rome'))
DISTRIBUTED BY HASH (shop, item) BUCKETS 2
PROPERTIES ('enable_unique_key_merge_on_write' = 'false', 'disable_auto_compaction' = 'true');
INSERT INTO stock SELECT 'Oslo', number, 1 FROM numbers('number' = '300');
INSERT INTO stock SELECT 'Oslo', number, 2 FROM numbers('number' = '150');
INSERT INTO stock VALUES ('Oslo', 0, 9), ('Rome', 0, 4);

-- AGGREGATE: three runs, sketches and a rollup.
CREATE TABLE visits (
  site VARCHAR(8), page INT, hits BIGINT SUM, fastest INT MIN, slowest INT MAX, agent VARCHAR(8) REPLACE,
  title VARCHAR(8) REPLACE_IF_NOT_NULL, users BITMAP BITMAP_UNION, devices HLL HLL_UNION, waits QUANTILE_STATE QUANTILE_UNION
) AGGREGATE KEY (site, page) DISTRIBUTED BY HASH (page) BUCKETS 2 PROPERTIES ('disable_auto_compaction' = 'true');
INSERT INTO visits SELECT 'a', number, 1, 10, 10, 'old', 'first', to_bitmap(number), hll_hash(number % 3), to_quantile_state(10, 2048)
FROM numbers('number' = '200');
INSERT INTO visits SELECT 'a', number, 2, 30, 30, 'new', NULL, to_bitmap(number + 100), hll_hash(3), to_quantile_state(30, 2048)
FROM numbers('number' = '200');
INSERT INTO visits VALUES ('b', 1, 5, 20, 20, 'new', 'second', to_bitmap(5000000000), hll_hash(4), to_quantile_state(20, 2048));
CREATE TABLE clicks (site VARCHAR(8), page INT, hits BIGINT SUM) AGGREGATE KEY (site, page)
DISTRIBUTED BY HASH (page) BUCKETS 2 ROLLUP (by_site (site, hits));
INSERT INTO clicks SELECT site, page, hits FROM visits;

-- Files of several versions of one table's columns.
CREATE TABLE people (id INT, name VARCHAR(8), age SMALLINT, fax VARCHAR(8)) DUPLICATE KEY (id) DISTRIBUTED BY RANDOM BUCKETS 2
PROPERTIES ('disable_auto_compaction' = 'true');
INSERT INTO people SELECT number, concat('n', number), 30, 'none' FROM numbers('number' = '200');
INSERT INTO people VALUES (200, 'inline', 40, 'none');
ALTER TABLE people DROP COLUMN fax;
ALTER TABLE people ADD COLUMN fax INT DEFAULT '7' AFTER id, MODIFY COLUMN age BIGINT;
ALTER TABLE people RENAME COLUMN name nickname;
INSERT INTO people VALUES (201, 8, 'late', 5000000000);

-- Every type, once in the catalog and 200 times in a file, which a CTAS writes.
CREATE TABLE one_of_each (
  k INT, flag BOOLEAN, tiny TINYINT, huge LARGEINT, single FLOAT, twice DOUBLE, exact DECIMAL(38,10), day DATE, moment DATETIME(6),
  code CHAR(3), words STRING, v4 IPV4, v6 IPV6, doc JSON, tags ARRAY<VARCHAR(8)>, votes MAP<STRING, INT>,
  author STRUCT<name:STRING, days:ARRAY<DATE>>
) DUPLICATE KEY (k) PROPERTIES ('disable_auto_compaction' = 'true');
INSERT INTO one_of_each VALUES (1, true, -128, -170141183460469231731687303715884105727, 1.5, -2.25, 1234567890123456789012345678.0123456789,
  '0001-01-01', '2025-03-01 12:34:56.789012', 'NOK', '日本語', '10.0.0.1', '2001:db8::1', '{"a": [1, null]}', ['x', NULL], {'up': 3},
  '{"name": "Ana", "days": ["2024-05-01"]}');
INSERT INTO one_of_each (k) VALUES (2);
CREATE TABLE many_of_each AS SELECT e.* FROM one_of_each e, numbers('number' = '200');

-- Automatic partitions, and a temporary one.
CREATE TABLE hits (day DATE NOT NULL, page VARCHAR(20)) AUTO PARTITION BY RANGE (date_trunc(day, 'month')) ();
INSERT INTO hits VALUES ('2025-03-20', 'home'), ('2025-04-02', 'help');
ALTER TABLE hits ADD TEMPORARY PARTITION redo VALUES [('2025-03-01'), ('2025-04-01'));
INSERT INTO hits TEMPORARY PARTITION (redo) VALUES ('2025-03-21', 'shop');

CREATE VIEW takings AS SELECT city, sum(amount) AS amount FROM Sales GROUP BY city;
CREATE TABLE files.reports.takings STORE AS (type => 'text', fieldDelimiter => '|') WITH SINGLE WRITER
AS SELECT city, amount, '007' AS code FROM takings ORDER BY city;

CREATE ROLE analysts;
GRANT SELECT_PRIV(city, amount) ON Shop.Sales TO ROLE analysts;
CREATE USER 'ann'@'%' IDENTIFIED BY 'a phrase' DEFAULT ROLE 'analysts';
GRANT LOAD_PRIV ON Shop.* TO 'ann'@'%';
SET GLOBAL query_timeout = 77;
