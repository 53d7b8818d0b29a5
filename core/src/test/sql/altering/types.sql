CREATE TABLE t (k INT, code VARCHAR(12), n INT, at DATETIME, price DECIMAL(5,2), day INT) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2;
INSERT INTO t SELECT number, number + 1, 2147483647, '2025-03-01 12:30:00', 1.25, 20250301 FROM numbers("number" = "200");
INSERT INTO t VALUES (500, 'abc', NULL, NULL, NULL, NULL);
ALTER TABLE t MODIFY COLUMN code INT;
--! holds 'abc'
SHOW ALTER TABLE COLUMN WHERE TableName = 't' ORDER BY CreateTime DESC LIMIT 1;
--~ CANCELLED
SELECT code FROM t WHERE k = 500;
--> abc
DELETE FROM t WHERE k = 500;
ALTER TABLE t MODIFY COLUMN code INT, MODIFY COLUMN n BIGINT, MODIFY COLUMN at DATE, MODIFY COLUMN price DECIMAL(20,4), MODIFY COLUMN day DATE;
SHOW ALTER TABLE COLUMN FROM default WHERE IndexName = 't' AND State = 'FINISHED';
--~ 1:0
SELECT * FROM t WHERE code = 10;
--> 9	10	2147483647	2025-03-01	1.2500	2025-03-01
SELECT count(*), max(code), max(n + 1) FROM t WHERE code > 99;
--> 101	200	2147483648
ALTER TABLE t MODIFY COLUMN price DECIMAL(20,2);
--! lose digits
ALTER TABLE t MODIFY COLUMN price STRING;
SELECT DISTINCT price FROM t;
--> 1.2500
-- Keys that become equal leave one row, in the table and in its rollup.
CREATE TABLE u (k INT, at DATETIME, v INT) UNIQUE KEY(k, at) DISTRIBUTED BY HASH(k) BUCKETS 1 ROLLUP (by_time (at, k, v));
INSERT INTO u VALUES (1, '2025-03-01 10:00:00', 1);
INSERT INTO u VALUES (1, '2025-03-01 09:00:00', 2), (1, '2025-03-02 09:00:00', 3);
ALTER TABLE u MODIFY COLUMN at DATE KEY;
INSERT INTO u VALUES (1, '2025-03-02', 4);
SELECT * FROM u WHERE at > '2025-01-01' ORDER BY at;
--> 1	2025-03-01	2
--> 1	2025-03-02	4

-- A STRUCT can get more members, and nested text can become longer.
CREATE TABLE parcels (id INT, size STRUCT<w: INT, unit: VARCHAR(2)>, stops ARRAY<STRUCT<km: INT>>, fees MAP<VARCHAR(1), STRUCT<net: INT>>, tags ARRAY<VARCHAR(2)>);
INSERT INTO parcels VALUES (1, struct(3, 'cm'), array(struct(7), NULL), map('a', struct(5)), ['ab']), (2, NULL, NULL, NULL, NULL);
ALTER TABLE parcels MODIFY COLUMN size STRUCT<w: INT, unit: VARCHAR(4), h: INT>, MODIFY COLUMN stops ARRAY<STRUCT<km: INT, note: STRING>>,
    MODIFY COLUMN fees MAP<VARCHAR(2), STRUCT<net: INT, tax: INT>>, MODIFY COLUMN tags ARRAY<VARCHAR(3)>;
INSERT INTO parcels VALUES (3, struct(1, 'inch', 2), array(struct(8, 'x')), map('bb', struct(6, 1)), ['abc']);
SELECT * FROM parcels ORDER BY id;
--> 1	{"w":3, "unit":"cm", "h":null}	[{"km":7, "note":null}, null]	{"a":{"net":5, "tax":null}}	["ab"]
--> 2	NULL	NULL	NULL	NULL
--> 3	{"w":1, "unit":"inch", "h":2}	[{"km":8, "note":"x"}]	{"bb":{"net":6, "tax":1}}	["abc"]
ALTER TABLE parcels MODIFY COLUMN size STRUCT<w: INT, unit: VARCHAR(4)>;
--! more members at its end
ALTER TABLE parcels MODIFY COLUMN size STRUCT<h: INT, unit: VARCHAR(4), w: INT>;
--! more members at its end
ALTER TABLE parcels MODIFY COLUMN tags ARRAY<VARCHAR(1)>;
--! text can become longer
