CREATE TABLE hits (d DATETIME NOT NULL, n INT) DUPLICATE KEY(d) AUTO PARTITION BY RANGE (date_trunc(d, 'quarter')) () DISTRIBUTED BY HASH(n) BUCKETS 2;
INSERT INTO hits VALUES ('2025-02-10 10:00:00', 1), ('9999-12-31 23:59:59', 2);
INSERT INTO hits SELECT days_add('2025-01-01', number % 365), number FROM numbers("number" = "50000");
SELECT partition_name FROM information_schema.partitions WHERE table_name = 'hits' ORDER BY 1;
--> p20250101000000
--> p20250401000000
--> p20250701000000
--> p20251001000000
--> p99991001000000
SELECT count(*) FROM hits;
--> 50002
SHOW CREATE TABLE hits;
--~ AUTO PARTITION BY RANGE(date_trunc(`d`, 'quarter'))
INSERT INTO hits PARTITION (p20250101000000) VALUES ('2030-01-01', 1);
--! no partition
INSERT OVERWRITE TABLE hits VALUES ('2031-01-01', 1);
--! enable_auto_create_when_overwrite
SET enable_auto_create_when_overwrite = true;
INSERT OVERWRITE TABLE hits VALUES ('2032-01-01', 1);
SELECT count(*) FROM hits;
--> 1
-- A month that a hand-made range splits gets partitions for what is left of it.
CREATE TABLE split (d DATE NOT NULL) AUTO PARTITION BY RANGE (date_trunc(d, 'month'))
(PARTITION middle VALUES [("2025-03-10"), ("2025-03-15")));
INSERT INTO split VALUES ('2025-03-20'), ('2025-03-02'), ('2025-03-12');
SELECT d FROM split WHERE d > '2025-03-15';
--> 2025-03-20
SELECT * FROM split PARTITION (p20250301000000, p20250315000000) ORDER BY d;
--> 2025-03-02
--> 2025-03-20
CREATE TABLE cities (city VARCHAR(80), n INT) UNIQUE KEY(city) AUTO PARTITION BY LIST (city) () DISTRIBUTED BY HASH(city) BUCKETS 1;
INSERT INTO cities VALUES ('oslo', 1), ('Oslo', 2), (NULL, 3), ('a/é', 4), ('oslo', 5), (repeat('x', 80), 6);
INSERT INTO cities VALUES ('Oslo', 7);
SELECT n FROM cities PARTITION (poslo4, poslo4_2, pX, pa2fe93) ORDER BY n;
--> 3
--> 4
--> 5
--> 7
SELECT n FROM cities WHERE city = repeat('x', 80);
--> 6
CREATE TABLE copied AUTO PARTITION BY LIST (k) () AS SELECT number % 3 AS k FROM numbers("number" = "10");
SELECT count(*) FROM copied PARTITION (p01);
--> 4
CREATE TABLE sized (k INT) AUTO PARTITION BY LIST (k) () DISTRIBUTED BY HASH(k) BUCKETS AUTO;
--! BUCKETS AUTO
CREATE TABLE sized (k INT) DISTRIBUTED BY HASH(k) BUCKETS AUTO PROPERTIES ("estimate_partition_size" = "400M");
EXPLAIN SELECT * FROM sized;
--~ tablets=1/1
SHOW CREATE TABLE sized;
--~ BUCKETS AUTO
CREATE TABLE rest (k INT) UNIQUE KEY(k) PARTITION BY LIST(k) (PARTITION one VALUES IN ("1"), PARTITION others);
INSERT INTO rest VALUES (1), (2), (NULL);
SELECT count(*) FROM rest PARTITION (others);
--> 2
SELECT k FROM rest WHERE k = 2;
--> 2
ALTER TABLE rest ADD PARTITION more;
--! is the default already
ALTER TABLE rest ADD PARTITION two VALUES IN ("2");
--! belong in

-- Of the past partitions, only the latest stay. Those to come do not count.
CREATE TABLE recent (day DATE NOT NULL) AUTO PARTITION BY RANGE (date_trunc(day, 'year')) ()
PROPERTIES ("partition.retention_count" = "2");
INSERT INTO recent VALUES ('2001-05-05'), ('2003-05-05'), ('2002-05-05'), ('9000-05-05');
INSERT INTO recent VALUES ('9001-05-05');
SELECT group_concat(CAST(year(day) AS STRING) ORDER BY day) FROM recent;
--> 2002,2003,9000,9001
ALTER TABLE recent SET ("partition.retention_count" = "1");
SELECT min(day) FROM recent;
--> 2003-05-05
ALTER TABLE recent SET ("partition.retention_count" = "0");
--! from 1 to
CREATE TABLE not_automatic (day DATE) PROPERTIES ("partition.retention_count" = "2");
--! only for AUTO RANGE
