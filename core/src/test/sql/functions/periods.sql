CREATE VIEW t AS SELECT nullable(DATE '2024-05-15') d, nullable(CAST('2024-05-15 13:04:05.5' AS DATETIME(1))) m;
SELECT year_floor(d), quarter_ceil(d), month_floor(d, 6), week_floor(d), week_ceil(d), day_ceil(d), hour_ceil(d) FROM t;
--> 2024-01-01	2024-07-01	2024-01-01	2024-05-13	2024-05-20	2024-05-15	2024-05-15 00:00:00
SELECT minute_floor(m, 15), second_ceil(m), hour_floor(m, '2030-01-01 00:30:00'), month_ceil(m, 2, '2024-01-15 13:00:00'), day_floor(m, NULL) FROM t;
--> 2024-05-15 13:00:00.0	2024-05-15 13:04:06.0	2024-05-15 12:30:00.0	2024-07-15 13:00:00.0	NULL
SELECT day_floor(d, 0) FROM t;
--! period of day_floor is below 1
SELECT year_ceil('9999-06-01');
--! out of range
SELECT months_between('2024-03-31', '2024-02-29'), months_between('2024-01-01', '2024-02-02'), next_day(d, 'we'), next_day(d, 'Friday') FROM t;
--> 1	-1.03225806	2024-05-22	2024-05-17
SELECT next_day(d, 'x') FROM t;
--! Name a weekday
SELECT timestampadd(MONTH, 1, d), timestampadd(HOUR, 1, d), sec_to_time(61.25), sec_to_time(61), convert_tz('2024-01-01 00:00:00', 'utc', 'asia/TOKYO') FROM t;
--> 2024-06-15	2024-05-15 01:00:00	00:01:01.250000	00:01:01	2024-01-01 09:00:00

-- An offset right after the hour is not the minutes, and a time's parts may run together.
SET time_zone = 'UTC';
SELECT CAST('2024-05-15T10+02:00' AS DATETIME), CAST('2024-05-15T1030+02:00' AS DATETIME), CAST('2024-05-15 103045' AS DATETIME), CAST('2024-05-15 10-30-45' AS DATETIME);
--> 2024-05-15 08:00:00	2024-05-15 08:30:00	2024-05-15 10:30:45	2024-05-15 10:30:45
