CREATE TABLE people (
  id INT, name VARCHAR(8) NOT NULL, city VARCHAR(8) DEFAULT "none", visits INT,
  changed DATETIME(6) DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6)
) UNIQUE KEY(id);
SHOW CREATE TABLE people;
--~ DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6)
INSERT INTO people VALUES (1, 'Ada', 'Oslo', 1, '2020-01-01'), (2, 'Ben', 'Rome', 2, '2020-01-01'), (3, 'Cy', 'Bern', 3, '2020-01-01');
SET enable_unique_key_partial_update = true;
INSERT INTO people (id, visits) VALUES (1, 7), (1, 8);
INSERT INTO people (id, city) SELECT 2, NULL;
INSERT INTO people (id, name) VALUES (4, 'Di');
SELECT id, name, city, visits, changed > '2021-01-01' FROM people ORDER BY id;
--> 1	Ada	Oslo	8	1
--> 2	Ben	NULL	2	1
--> 3	Cy	Bern	3	0
--> 4	Di	none	NULL	1
INSERT INTO people (id, visits) VALUES (1, 0), (5, 0);
--! The key (5) of a partial update is new, and column 'name' is NOT NULL
INSERT INTO people (visits) VALUES (1);
--! missing: id
-- A deleted row's values do not come back with its key.
INSERT INTO people (id, __DORIS_DELETE_SIGN__) VALUES (3, 1), (77, 1);
INSERT INTO people (id, name) VALUES (3, 'Eve');
SELECT name, city, visits FROM people WHERE id IN (1, 3, 77) ORDER BY id;
--> Ada	Oslo	8
--> Eve	none	NULL
SET partial_update_new_key_behavior = 'error';
INSERT INTO people (id, name) VALUES (1, 'Al'), (6, 'Flo');
--! The key (6) of a partial update is not in default.people
SET partial_update_new_key_behavior = 'append';
-- Without the sequence column, a row keeps its sequence value; with it, an older update loses.
CREATE TABLE feed (k INT, seq INT, a INT, b INT) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_col" = "seq");
INSERT INTO feed VALUES (1, 5, 0, 0), (2, 5, 0, 0);
INSERT INTO feed (k, a) VALUES (1, 1);
INSERT INTO feed (k, seq, b) VALUES (1, 4, 9), (2, 6, 9);
SELECT * FROM feed ORDER BY k;
--> 1	5	1	0
--> 2	6	0	9
CREATE TABLE on_read (k INT, a INT, b INT) UNIQUE KEY(k) PROPERTIES ("enable_unique_key_merge_on_write" = "false");
INSERT INTO on_read (k, a) VALUES (1, 1);
--! merge-on-write
