CREATE TABLE t (k INT NOT NULL, word VARCHAR(4), n TINYINT, day DATE)
PARTITION BY RANGE(k) (PARTITION small VALUES LESS THAN ("100")) DISTRIBUTED BY HASH(word) BUCKETS 8;
CREATE TABLE raw (place INT, k STRING, word STRING, n STRING, day STRING);
INSERT INTO raw VALUES
  (1, '1', 'abcdef', '2.7', 'soon'), (2, '2', 'abcéf', '300', '2025-03-01'), (3, '3', 'a😀', 'x', NULL),
  (4, 'four', 'a', '1', NULL), (5, '500', 'a', '1', NULL);
SET enable_insert_strict = false;
-- Text is cut between characters, and other values are cast. Rows that still have no place are left out.
INSERT INTO t VALUES
  ('1', 'abcdef', '2.7', 'soon'), ('2', 'abcéf', '300', '2025-03-01'), ('3', 'a😀', 'x', NULL),
  ('four', 'a', '1', NULL), ('500', 'a', '1', NULL);
INSERT INTO t SELECT k, word, n, day FROM raw;
SELECT k, word, n, day, count(*) FROM t GROUP BY k, word, n, day ORDER BY k;
--> 1	abcd	2	NULL	2
--> 2	abc	NULL	2025-03-01	2
--> 3	a	NULL	NULL	2
-- The bucket is that of the stored text.
SELECT count(*) FROM t WHERE word = 'abcd';
--> 2
INSERT INTO t (k) VALUES (NULL);
SET enable_insert_strict = true;
INSERT INTO t SELECT k, word, n, day FROM raw WHERE place = 1;
--! too long
SELECT count(*) FROM t;
--> 6

-- insert_max_filter_ratio bounds the share of rows that are left out.
CREATE TABLE bounded (k INT NOT NULL) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (10));
SET enable_insert_strict = false, insert_max_filter_ratio = 0.25;
INSERT INTO bounded VALUES (1), (2), (NULL), (10);
--! 2 of 4 rows
INSERT INTO bounded SELECT number FROM numbers("number" = "14");
--! 4 of 14 rows
INSERT INTO bounded VALUES (1), (2), (3), (10);
SELECT count(*) FROM bounded;
--> 3
SET insert_max_filter_ratio = 2;
--! from 0 to 1
