SET time_zone = 'Europe/Oslo';
CREATE TABLE calls (began TIMESTAMPTZ(3), id INT, noted TIMESTAMPTZ DEFAULT CURRENT_TIMESTAMP) UNIQUE KEY(began)
PARTITION BY RANGE(began) (PARTITION early VALUES LESS THAN ('2025-07-01 00:00:00Z'), PARTITION late VALUES LESS THAN (MAXVALUE))
DISTRIBUTED BY HASH(began) BUCKETS 4;

-- Text without a zone is local. The last two are one time on the clock, an hour apart.
INSERT INTO calls (began, id) VALUES ('2025-01-15 12:00:00.1235', 1), ('2025-07-01 01:30:00', 2),
  ('2025-10-26 02:30:00+02:00', 3), ('2025-10-26 02:30:00+01:00', 4);
INSERT INTO calls (began, id) SELECT concat('2025-01-15 06:00:00.124 ', 'America/New_York'), 5;
SELECT began, id FROM calls ORDER BY began;
--> 2025-01-15 12:00:00.124+01:00	5
--> 2025-07-01 01:30:00.000+02:00	2
--> 2025-10-26 02:30:00.000+02:00	3
--> 2025-10-26 02:30:00.000+01:00	4
SELECT id FROM calls PARTITION (early) ORDER BY id;
--> 2
--> 5
SELECT count(*) FROM calls WHERE abs(minutes_diff(noted, now())) < 5;
--> 4
INSERT INTO calls (began, id) VALUES ('0000-01-01 00:00:00+05:00', 6);
--! began

SET time_zone = '-03:30';
SELECT began, CAST(began AS DATETIME), CAST(began AS TIMESTAMPTZ), hour(began), date(began), [began] FROM calls WHERE id = 2;
--> 2025-06-30 20:00:00.000-03:30	2025-06-30 20:00:00	2025-06-30 20:00:00-03:30	20	2025-06-30	["2025-06-30 20:00:00.000-03:30"]
SELECT id FROM calls WHERE began = '2025-10-26 01:30:00Z' OR began = TIMESTAMP '2025-06-30 20:00:00' ORDER BY id;
--> 2
--> 4
EXPLAIN SELECT id FROM calls WHERE began = '2025-10-26 01:30:00Z';
--~ partitions=1/2
--~ tablets=1/4

-- Moving counts real time, and rounding goes by the session's clocks.
SET time_zone = 'Europe/Oslo';
SELECT began + INTERVAL 1 HOUR, date_trunc(began, 'day'), day_ceil(began), coalesce(began, now()) FROM calls WHERE id = 3;
--> 2025-10-26 02:30:00.000+01:00	2025-10-26 00:00:00.000+02:00	2025-10-27 00:00:00.000+01:00	2025-10-26 02:30:00.000

DELETE FROM calls WHERE began > '2025-10-26 00:30:00Z';
ALTER TABLE calls ADD COLUMN due TIMESTAMPTZ DEFAULT '2026-01-01 00:00:00';
CREATE TABLE files.calls AS SELECT began, due FROM calls;
CREATE TABLE files.iced STORE AS (type => 'iceberg') AS SELECT began FROM calls;
SET time_zone = 'UTC';
SELECT max(began), min(due) FROM files.calls;
--> 2025-10-26 00:30:00.000+00:00	2025-12-31 23:00:00+00:00
SELECT max(began) FROM files.iced;
--> 2025-10-26 00:30:00.000000

CREATE TABLE stepped (began TIMESTAMPTZ) PARTITION BY RANGE(began) (FROM ('2025-01-01') TO ('2025-02-01') INTERVAL 1 DAY);
--! cannot step through a TIMESTAMPTZ
