CREATE TABLE source (n BIGINT) DUPLICATE KEY(n) DISTRIBUTED BY HASH(n) BUCKETS 2;
INSERT INTO source SELECT number FROM numbers("number" = "3000");

CREATE TABLE totals (shop INT, item LARGEINT, total DECIMAL(20,2) SUM, wide LARGEINT SUM, half DOUBLE SUM, least VARCHAR(9) MIN, most LARGEINT MAX,
  latest INT REPLACE, known INT REPLACE_IF_NOT_NULL, users BITMAP BITMAP_UNION, rough HLL HLL_UNION)
  AGGREGATE KEY(shop, item) DISTRIBUTED BY HASH(shop) BUCKETS 3 ROLLUP (by_item (item, total, wide, least, most, users, rough));
INSERT INTO totals SELECT nullif(n % 11, 0), n % 13 - 6, n / 4, n, n / 2, n, n - 1500, nullif(n % 5, 4), nullif(n % 5, 4), to_bitmap(n % 900), hll_hash(n % 100)
  FROM source ORDER BY n;
INSERT INTO totals (shop, item, total, latest) SELECT n % 3, 0, 1, n FROM source ORDER BY n DESC;

CREATE TABLE spread (k INT, n BIGINT SUM) AGGREGATE KEY(k) DISTRIBUTED BY RANDOM BUCKETS 4;
INSERT INTO spread SELECT n % 10, n FROM source;

CREATE TABLE tiny (k INT, n TINYINT SUM) AGGREGATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1;
INSERT INTO tiny SELECT 1, 1 FROM source;
--! would overflow tinyint at 3000
INSERT INTO tiny SELECT 1, 1 FROM source WHERE n < 100;
INSERT INTO tiny SELECT 1, 1 FROM source WHERE n < 100;
--! would overflow tinyint at 200

CREATE TABLE upserts (a INT, b INT, v BIGINT) UNIQUE KEY(a, b) DISTRIBUTED BY HASH(a) BUCKETS 3 ROLLUP (swapped (b, a, v))
  PROPERTIES ("function_column.sequence_type" = "int");
CREATE MATERIALIZED VIEW even AS SELECT a AS a2, b AS b2, v + 1 AS next FROM upserts WHERE v % 2 = 0;
INSERT INTO upserts (a, b, v, __DORIS_SEQUENCE_COL__) SELECT n % 20, n % 30, n, nullif(n % 7, 6) FROM source ORDER BY n;
INSERT INTO upserts (a, b, v, __DORIS_SEQUENCE_COL__, __DORIS_DELETE_SIGN__) SELECT n % 20, n % 45, -n, n % 9, n % 5 = 0 FROM source WHERE n < 120 ORDER BY n;
INSERT INTO upserts (a, b, v, __DORIS_SEQUENCE_COL__) SELECT n, n, 7, -1 FROM source WHERE n < 5;

CREATE TABLE lazy (k INT, v BIGINT) UNIQUE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2 PROPERTIES ("enable_unique_key_merge_on_write" = "false");
INSERT INTO lazy SELECT n % 50, n FROM source ORDER BY n;
INSERT INTO lazy SELECT k + 25, -v FROM lazy;

CREATE TABLE groups (k INT, price INT, priced INT, stock INT, counted INT) UNIQUE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2
  PROPERTIES ("enable_unique_key_merge_on_write" = "false", "sequence_mapping.priced" = "price", "sequence_mapping.counted" = "stock");
INSERT INTO groups SELECT n % 9, n, n % 17, n, nullif(n % 4, 3) FROM source ORDER BY n;

CREATE TABLE clustered (k INT, day INT, v BIGINT) UNIQUE KEY(k) CLUSTER BY (day) DISTRIBUTED BY HASH(k) BUCKETS 2;
INSERT INTO clustered SELECT n % 100, n % 37, n FROM source ORDER BY n;
INSERT INTO clustered SELECT n + 90, 1, 0 FROM source WHERE n < 20;

CREATE TABLE events (k BIGINT, kind VARCHAR(20), amount INT, INDEX words (kind) USING NGRAM_BF) DUPLICATE KEY(k)
  PARTITION BY RANGE(k) (PARTITION low VALUES LESS THAN (1000), PARTITION high VALUES LESS THAN MAXVALUE) DISTRIBUTED BY HASH(k) BUCKETS 3;
CREATE MATERIALIZED VIEW by_kind AS SELECT upper(kind) AS loud, count(*) AS n, sum(amount) AS total, max(k) AS last, bitmap_union(to_bitmap(amount)) AS amounts
  FROM events WHERE amount > 2 GROUP BY 1;
INSERT INTO events SELECT n, concat('kind ', n % 5), n % 100 FROM source;
INSERT INTO events SELECT n, 'none', 1 FROM source WHERE n < 3;
INSERT INTO events SELECT n, '', 1 FROM source WHERE n < 0;
