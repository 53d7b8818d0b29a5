CREATE TABLE t (id INT, shop INT, day INT, note STRING) UNIQUE KEY(id) CLUSTER BY (shop, day)
PROPERTIES ("disable_auto_compaction" = "true");
INSERT INTO t VALUES (1, 2, 1, 'a'), (2, 1, 9, 'b');
SHOW CREATE TABLE t;
--~ CLUSTER BY (`shop`, `day`)

-- The range that the catalog keeps is that of the cluster columns, for rows in the catalog and in a file.
EXPLAIN SELECT * FROM t WHERE shop = 1 AND day = 5;
--~ files=0/1
OPTIMIZE TABLE t;
EXPLAIN SELECT * FROM t WHERE shop = 1 AND day = 5;
--~ files=0/1
SELECT id FROM t WHERE shop = 1 AND day = 9;
--> 2

-- Rows are still replaced by their keys.
INSERT INTO t SELECT number, 7, -number, 'c' FROM numbers("number" = "200") WHERE number > 1;
UPDATE t SET shop = 0 WHERE id = 1;
ALTER TABLE t RENAME COLUMN shop store, ADD COLUMN part INT KEY DEFAULT "0" AFTER id;
SELECT store, count(*) FROM t WHERE store <= 7 GROUP BY 1 ORDER BY 1;
--> 0	1
--> 7	198

ALTER TABLE t DROP COLUMN day;
--! Can not drop cluster key column
ALTER TABLE t MODIFY COLUMN day BIGINT;
--! Can not modify cluster key column
SET enable_unique_key_partial_update = true;
INSERT INTO t (id, part, note) VALUES (1, 0, 'x');
--! without CLUSTER BY
CREATE TABLE u (id INT, v INT) DUPLICATE KEY(id) CLUSTER BY (v);
--! needs a UNIQUE table with merge-on-write
CREATE TABLE u (id INT, v INT) UNIQUE KEY(id) CLUSTER BY (id, v);
--! should be different
CREATE TABLE u (id INT, v DOUBLE) UNIQUE KEY(id) CLUSTER BY (v);
--! cannot be in CLUSTER BY
CREATE TABLE u (id INT, v INT) UNIQUE KEY(id) CLUSTER BY (v, V);
--! Duplicate column
