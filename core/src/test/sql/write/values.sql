CREATE TABLE t (k INT NOT NULL, name VARCHAR(4) DEFAULT "none", price DECIMAL(5,2), day DATE) DISTRIBUTED BY HASH(k) BUCKETS 4;
-- Each cell is fitted to its own column: a column's cells need no common type.
INSERT INTO t VALUES (1, 'a', 1.005, '2025-03-01'), ('2', 7, '2.5', 20250302), (3.9, NULL, 3, '2025-03-03 10:00:00');
INSERT INTO t (day, K) VALUES ('2025-03-04', 4);
INSERT INTO t VALUES (5, DEFAULT, DEFAULT, DEFAULT), (2 + 4, concat('x', 'y'), -1 / 4, date_add('2025-03-05', INTERVAL 1 DAY));
INSERT INTO t (k) VALUES ((SELECT max(k) + 1 FROM t));
SELECT * FROM t ORDER BY k;
--> 1	a	1.01	2025-03-01
--> 2	7	2.50	2025-03-02
--> 3	NULL	3.00	2025-03-03
--> 4	none	NULL	2025-03-04
--> 5	none	NULL	NULL
--> 6	xy	-0.25	2025-03-06
--> 7	none	NULL	NULL
-- A bad cell names its row, column, value and place, and the good rows beside it are not kept.
INSERT INTO t (k, name) VALUES (8, 'ok'), (9, 'abcé');
--! Cannot load row 2: column 'name' is varchar(4) and cannot take 'abcé', which is too long, at 5 bytes
INSERT INTO t (k) VALUES (8), (9), ('2.7');
--! row 3: column 'k' is int and cannot take '2.7', which is not a whole number
INSERT INTO t (k) VALUES (2147483648);
--! '2147483648', which is out of range
INSERT INTO t (k) VALUES (2147483647 + 1);
--! '2147483648', which is out of range
INSERT INTO t (k) VALUES ('');
--! '', which is not a number
INSERT INTO t (k, price) VALUES (8, 999.995);
--! '999.995', which is out of range
INSERT INTO t (k, day) VALUES (8, '2025-02-30');
--! which is not a valid date
INSERT INTO t (k) VALUES (8), (NULL);
--! row 2: column 'k' is NOT NULL
INSERT INTO t (k) VALUES (DEFAULT);
--! Column 'k' is NOT NULL and has no default value
INSERT INTO t (name) VALUES ('a');
--! Column 'k' is NOT NULL and has no default value
INSERT INTO t (k, name) VALUES (8, 'a'), (9);
--! row 2 gives 1, and the statement fills 2
INSERT INTO t (k, nmae) VALUES (8, 'a');
--! Did you mean 'name'?
INSERT INTO t (k, K) VALUES (8, 9);
--! specified twice
INSERT INTO t (k, day) VALUES (8, true);
--! cannot take a value of type boolean
INSERT INTO t (k) VALUES (k);
--! Unknown column 'k'
SELECT count(*) FROM t;
--> 7
CREATE VIEW v AS SELECT k FROM t;
INSERT INTO v VALUES (1);
--! is a view
-- One statement has one moment.
CREATE TABLE stamped (k INT DEFAULT "1", made DATETIME(6) DEFAULT CURRENT_TIMESTAMP(6));
INSERT INTO stamped VALUES (), (2, DEFAULT), (3, now(6));
SELECT sum(k), count(made), count(DISTINCT made) FROM stamped;
--> 6	3	1
