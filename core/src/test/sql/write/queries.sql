CREATE TABLE source (k BIGINT, word VARCHAR(20));
INSERT INTO source VALUES (1, '10'), (2, '20'), (3, 'thirty'), (300, NULL);
CREATE TABLE target (k TINYINT, n INT NOT NULL DEFAULT "5", note VARCHAR(2)) DISTRIBUTED BY HASH(k) BUCKETS 2;
INSERT INTO target (n, k) SELECT word, k FROM source WHERE k < 3;
INSERT INTO target (k) WITH next AS (SELECT max(k) + 1 AS k FROM target) SELECT k FROM next;
INSERT INTO target SELECT * FROM target WHERE k > 100;
SELECT * FROM target ORDER BY k;
--> 1	10	NULL
--> 2	20	NULL
--> 3	5	NULL
-- A query's row is named by its values.
INSERT INTO target (k, n) SELECT k, word FROM source WHERE k <= 3;
--! Cannot load the row (3, 'thirty'): column 'n' is int and cannot take 'thirty', which is not a number
INSERT INTO target (k, note) SELECT k, word FROM source WHERE k > 3;
--! the row (300, NULL): column 'k' is tinyint and cannot take '300', which is out of range
INSERT INTO target (n) SELECT word FROM source WHERE k > 3;
--! column 'n' is NOT NULL
INSERT INTO target (note) SELECT word FROM source;
--! 'thirty', which is too long, at 6 bytes
INSERT INTO target SELECT k FROM source;
--! the query gives 1, and the statement fills 3
INSERT INTO target (k) SELECT CAST('2025-01-01' AS DATE);
--! cannot take a value of type date
-- A failure late in a long write leaves none of the rows before it.
INSERT INTO target (n) SELECT if(number = 299999, NULL, number) FROM numbers("number" = "300000");
--! NOT NULL
SELECT count(*) FROM target;
--> 3
-- A table read by its own INSERT is read as it was before.
INSERT INTO target SELECT * FROM target;
INSERT INTO target SELECT * FROM target;
SELECT count(*), sum(n) FROM target;
--> 12	140
-- A value that differs at each call is checked, routed and stored as one value.
CREATE TABLE dice (k INT NOT NULL) PARTITION BY LIST(k) (PARTITION low VALUES IN (0), PARTITION high VALUES IN (1)) DISTRIBUTED BY HASH(k) BUCKETS 5;
INSERT INTO dice SELECT floor(rand() * 2) FROM numbers("number" = "5000");
SELECT (SELECT max(k) FROM dice PARTITION (low)), (SELECT min(k) FROM dice PARTITION (high)), (SELECT count(*) FROM dice);
--> 0	1	5000
