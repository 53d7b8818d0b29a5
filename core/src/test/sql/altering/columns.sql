CREATE TABLE t (k INT, a VARCHAR(4), b INT NOT NULL) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2
PROPERTIES ("bloom_filter_columns" = "a, b");
INSERT INTO t SELECT number, 'x', number * 10 FROM numbers("number" = "300");
INSERT INTO t VALUES (1000, 'y', 7);
ALTER TABLE t ADD COLUMN c DOUBLE DEFAULT "1.5" AFTER k, ADD COLUMN (d DATE DEFAULT "2025-03-01", e INT);
SELECT * FROM t WHERE k IN (2, 1000) ORDER BY k;
--> 2	1.5	x	20	2025-03-01	NULL
--> 1000	1.5	y	7	2025-03-01	NULL
SELECT count(*) FROM t WHERE d = '2025-03-01' AND e IS NULL;
--> 301
-- A column that is dropped and added again never shows its old values, even if it was the newest.
INSERT INTO t VALUES (1001, 2, 'z', 8, NULL, 99);
ALTER TABLE t DROP COLUMN e;
ALTER TABLE t DROP COLUMN b;
ALTER TABLE t ADD COLUMN e INT, ADD COLUMN b INT DEFAULT "-1";
SELECT count(e), min(b), max(b), count(*) FROM t WHERE b < 0;
--> 0	-1	-1	302
ALTER TABLE t RENAME COLUMN a label;
ALTER TABLE t RENAME COLUMN k TO id;
ALTER TABLE t ORDER BY (id, label, b, c, d, e);
ALTER TABLE t MODIFY COLUMN label VARCHAR(10) COMMENT "longer";
ALTER TABLE t MODIFY COLUMN e COMMENT "spare", MODIFY COMMENT "altered";
INSERT INTO t (id, label) VALUES (1002, 'abcdefgh');
SELECT * FROM t WHERE id >= 1001 ORDER BY id;
--> 1001	z	-1	2	NULL	NULL
--> 1002	abcdefgh	-1	1.5	2025-03-01	NULL
SHOW CREATE TABLE t;
--~ `e` int NULL COMMENT "spare"
--~ COMMENT "altered"
--~ HASH(`id`)
--~ "bloom_filter_columns" = "label"
-- Keys.
ALTER TABLE t ADD COLUMN region INT KEY DEFAULT "5" FIRST;
INSERT INTO t (region, id) VALUES (4, 2);
SELECT region, label FROM t WHERE id = 2 ORDER BY region;
--> 4	NULL
--> 5	x
SELECT count(*) FROM t WHERE region = 5 AND id < 10;
--> 10
-- Several changes are made together or not at all.
ALTER TABLE t ADD COLUMN f INT, DROP COLUMN nothing;
--! Unknown column 'nothing'
SELECT f FROM t;
--! Unknown column
ALTER TABLE t ADD COLUMN LABEL INT;
--! already exists
ALTER TABLE t ADD COLUMN f INT NOT NULL;
--! doesn't have a default value
ALTER TABLE t ADD COLUMN f INT FIRST;
--! value should be after key
ALTER TABLE t ADD COLUMN f INT KEY AFTER label;
--! value should be after key
ALTER TABLE t ADD COLUMN f DOUBLE KEY;
--! cannot be a key
ALTER TABLE t ADD COLUMN f INT SUM;
--! aggregation
ALTER TABLE t ADD COLUMN f BIGINT NOT NULL AUTO_INCREMENT;
--! auto-increment
ALTER TABLE t DROP COLUMN id;
--! distribution column
ALTER TABLE t MODIFY COLUMN id BIGINT KEY;
--! distribution column
ALTER TABLE t MODIFY COLUMN label VARCHAR(9);
--! Shorten
ALTER TABLE t MODIFY COLUMN label VARCHAR(10) NOT NULL;
--! non-nullable
ALTER TABLE t MODIFY COLUMN label DOUBLE;
--! bloom filter
ALTER TABLE t MODIFY COLUMN b BIGINT;
--! default value
ALTER TABLE t MODIFY COLUMN e SMALLINT;
--! Can not change INT to SMALLINT
ALTER TABLE t MODIFY COLUMN e VARCHAR(10);
--! at least 11
ALTER TABLE t ORDER BY (region, id);
--! all columns
ALTER TABLE t RENAME COLUMN b c;
--! already used
ALTER TABLE t ADD COLUMN f INT, DROP PARTITION t;
--! conflicts
-- Dropping a key of an AGGREGATE table merges its rows again.
CREATE TABLE sums (a INT, b INT, n TINYINT SUM, top INT MAX) AGGREGATE KEY(a, b) DISTRIBUTED BY HASH(a) BUCKETS 2;
INSERT INTO sums VALUES (1, 1, 100, 1), (1, 2, 100, 5), (2, 1, 3, 3);
INSERT INTO sums VALUES (2, 2, 4, 9);
ALTER TABLE sums DROP COLUMN b;
--! overflow
ALTER TABLE sums MODIFY COLUMN n INT SUM, DROP COLUMN b;
SELECT * FROM sums ORDER BY a;
--> 1	200	5
--> 2	7	9
ALTER TABLE sums ADD COLUMN m INT SUM DEFAULT "1";
--! must be zero
ALTER TABLE sums ADD COLUMN shop INT DEFAULT "1", ADD COLUMN seen DATETIME(6) REPLACE DEFAULT CURRENT_TIMESTAMP(6);
INSERT INTO sums (a, shop, n, seen) VALUES (2, 1, 1, '2020-01-01'), (2, 2, 1, '2020-01-01');
SELECT a, shop, n, year(seen) > 2020 FROM sums ORDER BY a, shop;
--> 1	1	200	1
--> 2	1	8	0
--> 2	2	1	0
ALTER TABLE sums DROP COLUMN shop;
--! REPLACE
-- The sequence column keeps its role under a new name.
CREATE TABLE versions (k INT, s INT, v INT) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_col" = "s");
INSERT INTO versions VALUES (1, 5, 1), (2, 5, 2);
DELETE FROM versions WHERE k = 2;
ALTER TABLE versions RENAME COLUMN s seq;
ALTER TABLE versions ADD COLUMN k2 INT KEY DEFAULT "0";
INSERT INTO versions VALUES (1, 0, 4, 10), (2, 0, 4, 20), (1, 1, 4, 30);
SELECT * FROM versions ORDER BY k, k2;
--> 1	0	5	1
--> 1	1	4	30
ALTER TABLE versions DROP COLUMN seq;
--! sequence column
ALTER TABLE versions DROP COLUMN k2;
--! key column in Unique
