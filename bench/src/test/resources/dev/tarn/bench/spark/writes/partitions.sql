CREATE TABLE source (n BIGINT) DUPLICATE KEY(n) DISTRIBUTED BY HASH(n) BUCKETS 2;
INSERT INTO source SELECT number FROM numbers("number" = "600");

CREATE TABLE ranges (a INT, b INT, v BIGINT) DUPLICATE KEY(a, b) PARTITION BY RANGE(a, b)
  (PARTITION p1 VALUES LESS THAN (2, 3), PARTITION p2 VALUES LESS THAN (4), PARTITION p3 VALUES [(6), (9))) DISTRIBUTED BY HASH(b, v) BUCKETS 3;
ALTER TABLE ranges ADD PARTITION p4 VALUES [(9), (10)) DISTRIBUTED BY HASH(b, v) BUCKETS 7;
ALTER TABLE ranges ADD TEMPORARY PARTITION draft VALUES [(0), (10));
INSERT INTO ranges SELECT nullif(n % 10, 0), n % 7, n FROM source WHERE n % 10 NOT IN (4, 5);
INSERT INTO ranges SELECT n, NULL, n FROM source WHERE n < 5;
--! there is no partition for this tuple, a = 4, b = NULL
INSERT INTO ranges PARTITION (p1) SELECT n, 0, n FROM source WHERE n < 4;
--! in PARTITION (p1)
INSERT INTO ranges TEMPORARY PARTITION (draft) SELECT n % 10, 0, n FROM source;
INSERT OVERWRITE TABLE ranges PARTITION (p2) SELECT 3, n, n FROM source WHERE n < 9;
INSERT OVERWRITE TABLE ranges PARTITION (*) SELECT 7, n, n FROM source WHERE n < 9;
INSERT OVERWRITE TABLE ranges SELECT a, b, v + 1 FROM ranges WHERE a > 1;

CREATE TABLE lists (city VARCHAR(9), flag BOOLEAN, v BIGINT SUM) AGGREGATE KEY(city, flag) PARTITION BY LIST(city, flag)
  (PARTITION north VALUES IN (('c0', true), ('c1', false)), PARTITION unknown VALUES IN ((NULL, true)), PARTITION others)
  DISTRIBUTED BY HASH(city) BUCKETS 2 ROLLUP (by_flag (flag, v));
INSERT INTO lists SELECT concat('c', nullif(n % 5, 4)), n % 2, n FROM source;

CREATE TABLE cities (city VARCHAR(9), v BIGINT) DUPLICATE KEY(city) AUTO PARTITION BY LIST (city) () DISTRIBUTED BY HASH(v) BUCKETS 2;
INSERT INTO cities SELECT 'none', n FROM source WHERE n < 0;
INSERT INTO cities SELECT concat('é ', nullif(n % 5, 4)), n FROM source;
INSERT OVERWRITE TABLE cities SELECT 'new', n FROM source;
--! enable_auto_create_when_overwrite

CREATE TABLE days (day DATETIME NOT NULL, v BIGINT) DUPLICATE KEY(day) AUTO PARTITION BY RANGE (date_trunc(day, 'month'))
  (PARTITION middle VALUES [('2025-02-10'), ('2025-02-20'))) DISTRIBUTED BY HASH(day) BUCKETS 2;
INSERT INTO days SELECT date_add(TIMESTAMP '2025-01-01 00:00:00', INTERVAL n * 4 HOUR), n FROM source;

CREATE TABLE made AUTO PARTITION BY LIST (rest) () DISTRIBUTED BY HASH(n) BUCKETS 2 AS SELECT n % 3 AS rest, n FROM source;

CREATE TABLE recent (day DATE, v BIGINT) DUPLICATE KEY(day) PARTITION BY RANGE(day) () DISTRIBUTED BY HASH(v) BUCKETS 2
  PROPERTIES ("dynamic_partition.enable" = "true", "dynamic_partition.time_unit" = "YEAR", "dynamic_partition.end" = "2", "dynamic_partition.prefix" = "p");
INSERT INTO recent SELECT date_add(makedate(year(now()), 1), INTERVAL n DAY), n FROM source;
