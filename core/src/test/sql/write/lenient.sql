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
