SET time_zone = '+05:30';
SELECT add_time('2024-02-28 23:00:00', '25:30:00.5'), sub_time(CAST('01:00:00' AS TIME), '02:00:00'), add_time(CAST('838:00:00' AS TIME), '02:00:00'), timestamp('2024-01-01', '12:00:00');
--> 2024-03-01 00:30:00.5	-01:00:00	838:59:59	2024-01-01 12:00:00
SELECT maketime(-12, 3, 4), maketime(900, 0, 0), maketime(1, 60, 0), maketime(1, 2, 3.25);
--> -12:03:04	838:59:59	NULL	01:02:03.250000
SELECT time_format(maketime(-100, 2, 3), '%H %k %h:%i:%s %p %Y-%m'), time_format('2024-01-01 15:04:05', '%T'), time_format('01:00:00', '%W'), get_format(DATE, 'eur'), get_format(TIME, 'none');
--> -100 100 04:02:03 AM 0000-00	15:04:05	NULL	%d.%m.%Y	NULL
SELECT to_iso8601(DATE '2025-03-01'), to_iso8601('2025-03-01 08:30:00.5'), century('2000-12-31'), century('2001-01-01'), to_seconds('2009-11-29 13:43:32');
--> 2025-03-01	2025-03-01T08:30:00.500000	20	21	63426721412
SELECT from_iso8601_date(s) FROM (SELECT 1) t LATERAL VIEW posexplode(['2025', '2025-03', '20250301', '2025-060', '2025W096', '2025-W01', '2025-02-30', '202503', '2025-W09-8']) v AS n, s ORDER BY n;
--> 2025-01-01
--> 2025-03-01
--> 2025-03-01
--> 2025-03-01
--> 2025-03-01
--> 2024-12-30
--> NULL
--> NULL
--> NULL
SELECT period_add(202411, 3), period_add(9912, -12), period_diff(202501, 2411);
--> 202502	199812	2
SELECT period_add(202413, 1);
--! Write a year and a month
SELECT hour_from_unixtime(61), minute_from_unixtime(61), second_from_unixtime(61), microsecond_from_unixtime(1.25), from_unixtime(1.1234567);
--> 5	31	1	250000	1970-01-01 05:30:01.123457
-- A sequence of moments ends where less than a whole unit is left.
SELECT sequence('2024-01-01 12:00:00', '2024-01-03 18:00:00');
--> ["2024-01-01 12:00:00", "2024-01-02 12:00:00"]
SELECT auto_partition_name('range', 'month', '2025-03-09 08:30:00'), auto_partition_name('list', 'a-b', NULL);
--> p20250301000000	pa2db3X
SELECT to_iso8601(CAST('2025-03-01 00:00:00+00:00' AS TIMESTAMPTZ)), from_iso8601_date('2025-000');
--> 2025-03-01T05:30:00.000000+05:30	2024-12-31
-- In Doris's calendar the year 0 has no leap day, and no weeks.
SELECT dayname('0000-01-01'), dayofweek('0000-03-01'), weekday('0000-02-28'), dayofyear('0000-03-01'), week(nullable('0000-06-01')), weekofyear('0000-06-01'), yearweek('0000-06-01');
--> Sunday	4	1	60	0	0	0
