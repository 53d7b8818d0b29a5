-- Merge-on-write and merge-on-read give the same answers.
CREATE TABLE w (k INT, s VARCHAR(4), v INT) UNIQUE KEY(k, s);
CREATE TABLE r (k INT, s VARCHAR(4), v INT) UNIQUE KEY(k, s) PROPERTIES ("enable_unique_key_merge_on_write" = "false");
INSERT INTO w VALUES (1, 'a', 1), (1, 'a', 2), (NULL, 'a', 3), (2, NULL, 4), (3, 'c', 5);
INSERT INTO r VALUES (1, 'a', 1), (1, 'a', 2), (NULL, 'a', 3), (2, NULL, 4), (3, 'c', 5);
INSERT INTO w VALUES (NULL, 'a', 30), (2, NULL, NULL);
INSERT INTO r VALUES (NULL, 'a', 30), (2, NULL, NULL);
SELECT * FROM w ORDER BY k;
--> NULL	a	30
--> 1	a	2
--> 2	NULL	NULL
--> 3	c	5
SELECT count(*) FROM (SELECT * FROM w INTERSECT SELECT * FROM r) same;
--> 4
-- The newer file holds no 3 or 4, but it must still be read.
SELECT (SELECT count(*) FROM w WHERE v IN (3, 4)), (SELECT count(*) FROM r WHERE v IN (3, 4)), (SELECT count(*) FROM r);
--> 0	0	4
-- The later row of one load wins, across many chunks of rows and in the order of the query.
CREATE TABLE last_wins (k INT, n BIGINT) UNIQUE KEY(k);
INSERT INTO last_wins SELECT number % 3, number FROM numbers("number" = "300000");
SELECT * FROM last_wins ORDER BY k;
--> 0	299997
--> 1	299998
--> 2	299999
INSERT INTO last_wins SELECT number % 3, number FROM numbers("number" = "300000") ORDER BY number DESC;
SELECT sum(n) FROM last_wins;
--> 3

-- The greatest sequence value wins, NULL is the least, and the later row wins a tie.
CREATE TABLE feed (k INT, at DATE, v CHAR(1)) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_col" = "at");
INSERT INTO feed VALUES (1, '2025-01-02', 'a'), (1, '2025-01-01', 'b'), (2, NULL, 'a'), (3, '2025-01-01', 'a'), (4, NULL, 'a');
INSERT INTO feed VALUES (1, NULL, 'c'), (2, '2020-01-01', 'c'), (3, '2025-01-01', 'c'), (4, NULL, 'c');
SELECT group_concat(v ORDER BY k) FROM feed;
--> a,c,c,c
INSERT INTO feed (k, v) VALUES (1, 'x');
--! sequence column 'at'
-- A delete keeps its sequence value, through compaction too, so a late row stays dead and a newer one returns.
DELETE FROM feed WHERE k = 1;
INSERT INTO feed (k, at, __DORIS_DELETE_SIGN__) VALUES (2, '2019-01-01', 1), (9, '2025-01-05', 1);
OPTIMIZE TABLE feed;
INSERT INTO feed VALUES (1, '2025-01-01', 'l'), (9, '2025-01-04', 'l');
SELECT k FROM feed ORDER BY k;
--> 2
--> 3
--> 4
INSERT INTO feed VALUES (1, '2025-01-03', 'n');
SELECT v, __DORIS_DELETE_SIGN__ FROM feed WHERE k = 1;
--> n	0

-- A sequence type makes a hidden column, which each load must fill.
CREATE TABLE typed (k INT, v INT) UNIQUE KEY(k)
PROPERTIES ("function_column.sequence_type" = "BIGINT", "enable_unique_key_merge_on_write" = "false");
INSERT INTO typed VALUES (1, 1);
--! sequence column
INSERT INTO typed (k, v, __DORIS_SEQUENCE_COL__) VALUES (1, 1, 5), (2, 2, 5);
INSERT INTO typed (k, v, __DORIS_SEQUENCE_COL__, __DORIS_DELETE_SIGN__) VALUES (1, 9, 4, 0), (2, 9, 6, 1);
UPDATE typed SET v = v + 10;
SELECT * FROM typed t (a, b);
--> 1	11
SET show_hidden_columns = true;
SELECT * FROM typed ORDER BY k;
--> 1	11	0	5
--> 2	9	1	6
DESC typed;
--~ __DORIS_SEQUENCE_COL__
SET show_hidden_columns = false;

-- Without a sequence, compaction drops a tombstone together with what it hid.
INSERT INTO r (k, s, __DORIS_DELETE_SIGN__) VALUES (3, 'c', 1);
OPTIMIZE TABLE r;
SET show_hidden_columns = true;
SELECT count(*) FROM r;
--> 3
