CREATE TABLE t (v INT, id BIGINT NOT NULL AUTO_INCREMENT(100)) DUPLICATE KEY(v);
SHOW CREATE TABLE t;
--~ NOT NULL AUTO_INCREMENT(100)
INSERT INTO t (v) VALUES (1), (2);
INSERT INTO t VALUES (3, NULL), (4, 7), (5, DEFAULT);
SELECT id FROM t ORDER BY v;
--> 100
--> 101
--> 102
--> 7
--> 103
INSERT INTO t SELECT 6, IF(number = 0, 8, NULL) FROM numbers("number" = "10000");
SELECT count(DISTINCT id), count(*), sum(id < 100) FROM t;
--> 10005	10005	2
INSERT INTO t VALUES (1, 'x');
--! id
-- A partial update keeps the number that a key has, which makes a dictionary.
CREATE TABLE dictionary (word VARCHAR(8), id BIGINT NOT NULL AUTO_INCREMENT) UNIQUE KEY(word);
SET enable_unique_key_partial_update = true;
INSERT INTO dictionary (word) VALUES ('b');
INSERT INTO dictionary (word) VALUES ('a'), ('b');
SELECT * FROM dictionary ORDER BY word;
--> a	2
--> b	1
CREATE TABLE full_up (id BIGINT NOT NULL AUTO_INCREMENT(9223372036854775807), v INT);
INSERT INTO full_up (v) VALUES (1);
INSERT INTO full_up (v) VALUES (2);
--! no values left

-- A lenient write numbers a row whose id is not a number, as it does one with NULL.
CREATE TABLE unreadable (id BIGINT NOT NULL AUTO_INCREMENT, v INT) DUPLICATE KEY (id);
INSERT INTO unreadable SELECT concat('x', number), 1 FROM numbers('number' = '2');
--! is not a number
SET enable_insert_strict = false;
INSERT INTO unreadable SELECT concat('x', number), 1 FROM numbers('number' = '2');
SELECT count(DISTINCT id) FROM unreadable;
--> 2
