-- In a table that merges rows, nothing may leave a key both in the default partition and in another.
CREATE TABLE t (city VARCHAR(8) NOT NULL, n INT) UNIQUE KEY(city)
PARTITION BY LIST (city) (PARTITION oslo VALUES IN ('oslo'), PARTITION rest)
DISTRIBUTED BY HASH(city) BUCKETS 1;
INSERT INTO t VALUES ('oslo', 1), ('rome', 1);
INSERT INTO t PARTITION (rest) VALUES ('oslo', 2);
--! belong in 'oslo'
ALTER TABLE t ADD PARTITION rome VALUES IN ('rome');
--! belong in 'rome'

-- Rows with other values are no obstacle.
ALTER TABLE t ADD PARTITION bern VALUES IN ('bern');

ALTER TABLE t DROP PARTITION oslo;
INSERT INTO t VALUES ('oslo', 3);
RECOVER PARTITION oslo FROM t;
--! belong in 'oslo'
DELETE FROM t WHERE city = 'oslo';
RECOVER PARTITION oslo FROM t;

ALTER TABLE t ADD TEMPORARY PARTITION wider VALUES IN ('bern', 'rome');
ALTER TABLE t REPLACE PARTITION (bern) WITH TEMPORARY PARTITION (wider) PROPERTIES ('strict_range' = 'false');
--! belong in 'wider'
ALTER TABLE t ADD TEMPORARY PARTITION redo;
INSERT INTO t TEMPORARY PARTITION (redo) VALUES ('oslo', 4);
ALTER TABLE t REPLACE PARTITION (rest) WITH TEMPORARY PARTITION (redo);
--! belong in 'oslo'

ALTER TABLE t DROP PARTITION rest;
ALTER TABLE t ADD PARTITION rome VALUES IN ('rome');
RECOVER PARTITION rest FROM t;
--! may hold the same keys
ALTER TABLE t DROP PARTITION rome;
RECOVER PARTITION rest FROM t;
SELECT * FROM t ORDER BY city;
--> oslo	1
--> rome	1
