CREATE TABLE t (k INT, price INT, priced INT, stock INT, counted DATE) UNIQUE KEY(k) PROPERTIES (
  "enable_unique_key_merge_on_write" = "false", "disable_auto_compaction" = "true",
  "sequence_mapping.priced" = "price", "sequence_mapping.counted" = "stock");
INSERT INTO t (k, price, priced) VALUES (1, 10, 5), (1, 11, 4), (2, 20, NULL);
INSERT INTO t (k, stock, counted) VALUES (1, 7, '2025-03-02');
INSERT INTO t VALUES (1, NULL, 5, 8, '2025-03-01'), (2, 21, NULL, 1, NULL);
SELECT * FROM t ORDER BY k;
--> 1	NULL	5	7	2025-03-02
--> 2	21	NULL	1	NULL
SELECT k FROM t WHERE stock = 8;
--> (no rows)
OPTIMIZE TABLE t;
INSERT INTO t VALUES (1, 12, 6, 9, '2025-01-01');
UPDATE t SET stock = 2 WHERE k = 2;
SELECT price, stock FROM t ORDER BY k;
--> 12	7
--> 21	2
DELETE FROM t WHERE price = 21;
SELECT k FROM t;
--> 1
MERGE INTO t USING (SELECT 1 AS k) s ON t.k = s.k WHEN MATCHED THEN DELETE;
--! a write cannot delete its rows

ALTER TABLE t ADD COLUMN note INT;
--! 'note' is in no sequence mapping
ALTER TABLE t ADD COLUMN note INT PROPERTIES ("sequence_mapping.priced" = "note");
ALTER TABLE t ADD COLUMN (rating INT, rated INT) PROPERTIES ("sequence_mapping.rated" = "rating");
INSERT INTO t (k, note, priced, rating, rated) VALUES (1, 1, 0, 5, 1);
SELECT price, note, rating FROM t;
--> 12	NULL	5
ALTER TABLE t DROP COLUMN rated;
--! while its group has other columns
ALTER TABLE t DROP COLUMN rating, DROP COLUMN rated, DROP COLUMN price;
SHOW CREATE TABLE t;
--~ "sequence_mapping.priced" = "note"
ALTER TABLE t RENAME COLUMN note remark;
--! cannot be renamed
ALTER TABLE t SET ("sequence_mapping.priced" = "stock");
--! cannot change
CREATE MATERIALIZED VIEW v AS SELECT k, stock FROM t;
--! without a sequence column or a rollup

CREATE TABLE u (k INT, s INT) UNIQUE KEY(k) PROPERTIES ("sequence_mapping.s" = "");
--! merges when read
CREATE TABLE u (k INT, s DOUBLE) UNIQUE KEY(k) PROPERTIES ("enable_unique_key_merge_on_write" = "false", "sequence_mapping.s" = "");
--! Name an integer or date column
CREATE TABLE u (k INT, s INT) UNIQUE KEY(k) PROPERTIES ("enable_unique_key_merge_on_write" = "false", "sequence_mapping.s" = "k");
--! 'k' is a key
CREATE TABLE u (k INT, s INT) UNIQUE KEY(k) PROPERTIES ("enable_unique_key_merge_on_write" = "false", "sequence_mapping.s" = "s");
--! Duplicate column
CREATE TABLE u (k INT) UNIQUE KEY(k);
ALTER TABLE u ADD COLUMN s INT PROPERTIES ("sequence_mapping.s" = "");
--! created without a sequence mapping
