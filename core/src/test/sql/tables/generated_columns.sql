CREATE TABLE boxes (
  id INT, area DOUBLE GENERATED ALWAYS AS (width * height) NOT NULL, width DOUBLE, height INT DEFAULT "2",
  whole INT AS (area + 1) COMMENT "rounded down", label VARCHAR(6) AS (concat('#', id))
) UNIQUE KEY(id);
INSERT INTO boxes VALUES (1, DEFAULT, 1.25, 2, DEFAULT, DEFAULT);
INSERT INTO boxes (id, width) SELECT 2, 4;
SELECT * FROM boxes ORDER BY id;
--> 1	2.5	1.25	2	3	#1
--> 2	8	4	2	9	#2
SHOW CREATE TABLE boxes;
--~ `area` double AS (width * height) NOT NULL
--~ `whole` int AS (area + 1) NULL COMMENT "rounded down"
DESC boxes;
--~ STORED GENERATED

-- No statement gives them values, and what they compute must fit.
INSERT INTO boxes VALUES (3, 6, 3, 2, DEFAULT, DEFAULT);
--! generated column 'area' is not allowed
INSERT INTO boxes SELECT * FROM boxes;
--! generated column 'area' is not allowed
UPDATE boxes SET whole = 0;
--! generated column 'whole' is not allowed
INSERT INTO boxes (id) VALUES (3);
--! 'area' is NOT NULL
INSERT INTO boxes (id, width) VALUES (1234567, 1);
--! '#1234567'

-- Every change computes them again.
UPDATE boxes SET height = 10 WHERE id = 1;
MERGE INTO boxes b USING (SELECT 2 AS id UNION ALL SELECT 3) s ON b.id = s.id
WHEN MATCHED THEN UPDATE SET width = 5 WHEN NOT MATCHED THEN INSERT (id, width) VALUES (s.id, 7);
SET enable_unique_key_partial_update = true;
INSERT INTO boxes (id, width) VALUES (3, 1);
--! referenced by generated columns, missing: height
INSERT INTO boxes (id, width, height) VALUES (4, 1, 1);
SET enable_unique_key_partial_update = false;
SELECT id, area, whole FROM boxes ORDER BY id;
--> 1	12.5	13
--> 2	10	11
--> 3	14	15
--> 4	1	2

ALTER TABLE boxes DROP COLUMN height;
--! 'area' depends on column 'height'
ALTER TABLE boxes RENAME COLUMN area surface;
--! 'whole' depends on column 'area'
ALTER TABLE boxes ORDER BY (id, whole, area, width, height, label);
--! only to generated columns defined prior to it
ALTER TABLE boxes ADD COLUMN twice INT AS (id * 2);
--! cannot be added or modified
ALTER TABLE boxes MODIFY COLUMN whole BIGINT;
--! cannot be added or modified
ALTER TABLE boxes DROP COLUMN whole, RENAME COLUMN area surface, MODIFY COLUMN height BIGINT DEFAULT "2";
INSERT INTO boxes (id, width) VALUES (5, 3);
SELECT surface FROM boxes WHERE id = 5;
--> 6

-- A generated key places its row, and stays as it was written when the row is updated in another zone.
CREATE TABLE clicks (day DATE AS (from_unixtime(at)), id INT, at BIGINT, n INT) UNIQUE KEY(day, id)
PARTITION BY RANGE(day) (FROM ("1970-01-01") TO ("1970-01-03") INTERVAL 1 DAY) DISTRIBUTED BY HASH(id);
SET time_zone = '+00:00';
INSERT INTO clicks (id, at, n) VALUES (1, 86000, 0), (2, 90000, 0);
SET time_zone = '+08:00';
UPDATE clicks SET n = n + 1;
SELECT id, n FROM clicks PARTITION (p_19700101);
--> 1	1
SELECT count(*) FROM clicks;
--> 2
UPDATE clicks SET at = 0;
--! 'at' generates a key

CREATE TABLE t (a INT, b INT AS (c + 1), c INT AS (a));
--! only to generated columns defined prior to it
CREATE TABLE t (a INT, b INT AS (b));
--! only to generated columns defined prior to it
CREATE TABLE t (a INT, b INT AS (x));
--! Unknown column 'x'
CREATE TABLE t (a INT, b INT AS (sum(a)));
--! An aggregate function cannot stand in a generated column
CREATE TABLE t (a INT, b INT AS (a + @step));
--! cannot read a variable
CREATE TABLE t (a INT, b INT AS ((SELECT 1)));
--! A subquery or a lambda in a generated column
CREATE TABLE t (a INT, b STRING AS (user()));
--! depends on the session
CREATE TABLE t (a BIGINT NOT NULL AUTO_INCREMENT, b INT AS (a));
--! auto-increment column 'a'
CREATE TABLE t (a INT, b INT AS (a) DEFAULT "1");
--! cannot have DEFAULT
CREATE TABLE t (a INT, b INT AS ([a]));
--! cannot take a value of type
CREATE TABLE t (a INT, b INT SUM AS (a));
--! cannot be aggregated

-- A type with a value of its own for "nothing" is computed too, and an AGGREGATE table can group by a generated key.
CREATE TABLE seen (k INT, members BITMAP AS (to_bitmap(k))) DUPLICATE KEY(k);
INSERT INTO seen (k) VALUES (5);
SELECT bitmap_to_string(members) FROM seen;
--> 5
CREATE TABLE totals (size INT AS (length(word)), word VARCHAR(9) MAX, n INT SUM) AGGREGATE KEY(size);
INSERT INTO totals (word, n) VALUES ('ab', 1), ('cd', 2), ('e', 4);
SELECT * FROM totals ORDER BY size;
--> 1	e	4
--> 2	cd	3
