CREATE TABLE stock (id INT, n INT NOT NULL DEFAULT "0", note VARCHAR(4)) UNIQUE KEY(id)
PARTITION BY RANGE(id) (PARTITION low VALUES LESS THAN (10), PARTITION high VALUES LESS THAN (100));
CREATE TABLE moves (id INT, n BIGINT, kind VARCHAR(8));
INSERT INTO stock VALUES (1, 10, 'a'), (2, 20, 'b'), (3, 30, 'c'), (11, 110, 'd');
INSERT INTO moves VALUES (1, 5, 'add'), (2, 0, 'drop'), (4, 40, 'add'), (5, 0, 'drop'), (1, 5, 'add');

UPDATE stock SET n = n + 1, note = concat(note, n) WHERE id < 3;
UPDATE stock s SET s.n = DEFAULT WHERE s.id = (SELECT max(id) FROM stock);
WITH sums AS (SELECT id, sum(n) AS n FROM moves GROUP BY id) UPDATE stock SET n = stock.n + sums.n FROM sums WHERE stock.id = sums.id;
SELECT * FROM stock ORDER BY id;
--> 1	21	a10
--> 2	21	b20
--> 3	30	c
--> 11	0	d
UPDATE stock SET id = 5;
--! is a key
UPDATE stock SET n = 1, n = 2;
--! twice
UPDATE stock SET moves.n = 1 FROM moves;
--! not a column of default.stock
UPDATE stock SET note = 'too long' WHERE id = 3;
--! note
UPDATE stock SET n = NULL;
--! NOT NULL
EXPLAIN UPDATE stock SET n = 1 WHERE id = 11;
--~ SCAN default.stock

-- Two source rows for one target row have no right answer.
MERGE INTO stock USING moves m ON stock.id = m.id WHEN MATCHED THEN UPDATE SET n = m.n;
--! twice
MERGE INTO stock USING moves m ON stock.id = m.id WHEN NOT MATCHED THEN INSERT (id, note) VALUES (m.id + 10, repeat(m.kind, 2));
--! does not fit column 'note'
MERGE INTO stock t USING (SELECT DISTINCT * FROM moves) m ON t.id = m.id
WHEN MATCHED AND m.kind = 'drop' THEN DELETE
WHEN MATCHED THEN UPDATE SET n = t.n + m.n
WHEN NOT MATCHED AND m.kind = 'add' THEN INSERT VALUES (m.id, m.n, 'new')
WHEN NOT MATCHED THEN INSERT (id) VALUES (m.id);
SELECT * FROM stock ORDER BY id;
--> 1	26	a10
--> 3	30	c
--> 4	40	new
--> 5	0	NULL
--> 11	0	d
MERGE INTO moves USING stock ON true WHEN MATCHED THEN DELETE;
--! UNIQUE KEY

DELETE FROM stock PARTITION (high) WHERE n = 0;
DELETE FROM stock s USING moves m WHERE s.id = m.id AND m.kind = 'add';
SELECT id FROM stock ORDER BY id;
--> 3
--> 5
-- Equal rows of a DUPLICATE table go together, and NULL does not match.
INSERT INTO moves SELECT number, NULL, 'bulk' FROM numbers("number" = "5000");
DELETE FROM moves WHERE n = 5 OR id % 2 = 0;
SELECT count(*), count(n) FROM moves;
--> 2501	1
OPTIMIZE TABLE moves;
EXPLAIN SELECT * FROM moves;
--~ files=1/1, rows=2501
DELETE FROM moves;
SELECT count(*) FROM moves;
--> 0
SELECT __DORIS_POSITION__ FROM stock;
--! Unknown column

CREATE TABLE unreachable (k INT, v INT) UNIQUE KEY(k);
MERGE INTO unreachable t USING (SELECT 1 AS k) s ON t.k = s.k
WHEN MATCHED THEN UPDATE SET v = 1 WHEN MATCHED AND v = 2 THEN DELETE;
--! can never apply
