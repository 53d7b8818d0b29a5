CREATE TABLE files.t (id INT NOT NULL, city VARCHAR(20), amount DECIMAL(6, 2), day DATE) PARTITION BY (city);

-- VALUES are cast
INSERT INTO files.t VALUES (1, 'Oslo', '1.5', '2024-03-01'), ('2', 'Oslo', 2, NULL), (3, NULL, 3.456, '2024-03-03'), (4, '', 4, NULL);
--> 4
INSERT INTO files.t (city, id) SELECT 'Rome', '5';
--> 1
SELECT * FROM files.t ORDER BY id;
--> 1	Oslo	1.50	2024-03-01
--> 2	Oslo	2.00	NULL
--> 3	NULL	3.46	2024-03-03
--> 4		4.00	NULL
--> 5	Rome	NULL	NULL
INSERT INTO files.t VALUES (6, 'Bern', 1, NULL), (7, 'Bern', 'much', NULL);
--! The value 'much' does not fit the column 'amount'
INSERT INTO files.t (city) VALUES ('Bern');
--! 'id' cannot be NULL
INSERT INTO files.t (id) VALUES (DEFAULT);
--! DEFAULT for an Iceberg or Hive table is not supported
INSERT INTO files.t VALUES (6, 'Bern');
--! Column count doesn't match

-- Values from a table are not
INSERT INTO files.t SELECT id, city, CAST(amount AS DECIMAL(9, 2)), day FROM files.t;
--! Table files.t doesn't match with query
INSERT INTO files.t (id) SELECT city FROM files.t;
--! Table files.t doesn't match with query
INSERT INTO files.t (id) SELECT id + 2147483647 FROM files.t;
--! does not fit the column 'id'
INSERT INTO files.t SELECT id + 10, city, amount, day FROM files.t WHERE city = 'Oslo';
--> 2

DELETE FROM files.t WHERE city IS NULL OR id = 2;
UPDATE files.t SET city = 'Bern', amount = amount * 2 WHERE id IN (SELECT max(id) FROM files.t);
SELECT id, city, amount FROM files.t ORDER BY id;
--> 1	Oslo	1.50
--> 4		4.00
--> 5	Rome	NULL
--> 11	Oslo	1.50
--> 12	Bern	4.00
SELECT id FROM files.t WHERE city = 'Bern';
--> 12

CREATE VIEW prices AS SELECT 1 AS id, 9 AS price UNION ALL SELECT 5, 7 UNION ALL SELECT 5, 8;
UPDATE files.t AS x SET x.amount = p.price FROM prices p WHERE x.id = p.id;
--! matches more than one row
UPDATE files.t SET amount = price FROM prices WHERE t.id = prices.id AND price > 7;
UPDATE files.t SET amount = 10000 WHERE id = 4;
--! does not fit the column 'amount'
UPDATE files.t SET id = NULL;
--! 'id' cannot be NULL
SELECT sum(amount) FROM files.t;
--> 26.50
DELETE FROM files.t USING prices WHERE t.id = prices.id;
DELETE FROM files.t WHERE id = 99;
SELECT id FROM files.t ORDER BY id;
--> 4
--> 11
--> 12
SELECT operation, count(*) FROM TABLE(table_snapshot('files.t')) GROUP BY 1 ORDER BY 1;
--> append	3
--> delete	1
--> overwrite	3

BEGIN;
DELETE FROM files.t;
--! inside a transaction is not supported
ROLLBACK;
DELETE FROM files.t;
SELECT count(*) FROM files.t;
--> 0
