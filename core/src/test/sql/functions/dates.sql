SET time_zone = 'UTC';
CREATE VIEW t AS SELECT nullable(DATE '2024-01-31') d, nullable(CAST('2024-02-29 13:04:05.678' AS DATETIME(3))) m;
SELECT year(d), quarter(m), month(m), day(d), dayofyear(m), dayofweek(d), weekday(d), dayname(d), monthname(m), hour(m), minute(m), second(m), microsecond(m), hour(d), extract(year FROM m) FROM t;
--> 2024	1	2	31	60	4	2	Wednesday	February	13	4	5	678000	0	2024
SELECT date(m), timestamp(d), time(m), time('2024-01-01 10:00:00'), hour('100:02:03'), minute(time(m)), second('01:02:03'), microsecond('01:02:03.5'), year('x'), year(20240131) FROM t;
--> 2024-02-29	2024-01-31 00:00:00	13:04:05.678	10:00:00	100	4	3	500000	NULL	2024
SELECT week(d), week(d, 1), week(d, 2), week(d, 3), week(d, 4), week(d, 5), week(d, 6), week(d, 7), weekofyear(d), year_of_week(d), yearweek(d), yearweek(d, 1)
FROM (VALUES (DATE '2000-01-01'), (DATE '2008-12-31')) v(d) ORDER BY d;
--> 0	0	52	52	0	0	52	52	52	1999	199952	199952
--> 52	53	52	1	53	52	53	52	1	2009	200852	200901

SELECT d + INTERVAL 1 MONTH, date_sub(m, INTERVAL 1 YEAR), date_add(d, 1), d - INTERVAL 1 SECOND, quarters_add(d, 1), weeks_sub(d, 1), milliseconds_add(m, 1), timestampadd(HOUR, 11, m) FROM t;
--> 2024-02-29	2023-02-28 13:04:05.678	2024-02-01	2024-01-30 23:59:59	2024-04-30	2024-01-24	2024-02-29 13:04:05.679000	2024-03-01 00:04:05.678
SELECT date_add('2024-01-31', INTERVAL 1 DAY), date_add('2024-01-31 00:00:00', INTERVAL 1 DAY), date_add('2024-01-31', INTERVAL 1 MINUTE), days_add('x', 1);
--> 2024-02-01	2024-02-01 00:00:00	2024-01-31 00:01:00	NULL
SELECT years_add(d, 8000) FROM t;
--! out of range
SELECT days_sub('0000-01-01', 1);
--! out of range
SELECT months_diff(m, d), months_diff('2024-03-31', d), months_diff(d, '2024-03-30'), years_diff('2025-02-28', m), quarters_diff('2024-07-31', d), weeks_diff(d, m), days_diff(d, m), datediff(d, m),
  hours_diff(m, '2024-02-29'), timestampdiff(SECOND, m, '2024-02-29 13:04:07'), microseconds_diff(m, '2024-02-29 13:04:05') FROM t;
--> 0	2	-1	0	2	-4	-29	-29	13	1	678000
SELECT timediff(d, m), timediff('2025-01-01', d), time_to_sec('-01:00:01.9'), sec_to_time(3661), last_day(m), to_monday(d), to_days(d), from_days(739281), makedate(2024, 367) FROM t;
--> -709:04:05.678	838:59:59	-3601	01:01:01	2024-02-29	2024-01-29	739281	2024-01-31	2025-01-01
SELECT date_trunc(d, 'month'), date_trunc('QUARTER', m), date_trunc(m, 'week'), date_trunc(m, 'second'), date_trunc(d, 'hour'), date_trunc('2024-08-15', 'quarter'), date_trunc('week', DATE '2024-03-03') FROM t;
--> 2024-01-01	2024-01-01 00:00:00.000	2024-02-26 00:00:00.000	2024-02-29 13:04:05.000	2024-01-31	2024-07-01 00:00:00	2024-02-26
SELECT date_trunc(d, 'fortnight') FROM t;
--! year, quarter, month

SELECT date_format(m, f), date_format(m, '%a %b %c %d %e %f %H %h %i %j %k %l %M %m %p %r %S %T %U %v %W %w %x %Y %y %% %q''%')
FROM t, (SELECT '%a %b %c %d %e %f %H %h %i %j %k %l %M %m %p %r %S %T %U %v %W %w %x %Y %y %% %q''%' f) formats;
--> Thu Feb 2 29 29 678000 13 01 04 060 13 1 February 02 PM 01:04:05 PM 05 13:04:05 08 09 Thursday 4 2024 2024 24 % q'%	Thu Feb 2 29 29 678000 13 01 04 060 13 1 February 02 PM 01:04:05 PM 05 13:04:05 08 09 Thursday 4 2024 2024 24 % q'%
SELECT date_format(d, '%D'), date_format('2024-01-12', '%D'), date_format('1999-01-01', '%X %V %u'), date_format(m, 'yyyy-MM-dd HH:mm:ss'), date_format(d, NULL), date_format(nullable('0001-02-03'), '%Y') FROM t;
--> 31st	12th	1998 52 00	2024-02-29 13:04:05	NULL	0001
SELECT str_to_date('31.1.24', '%d.%m.%y'), str_to_date('May 1st, 2013 12:30 am', '%M %D, %Y %h:%i %p'), str_to_date('2024-01-02 03:04:05.5', '%Y-%m-%d %T.%f'), str_to_date('200442 Monday', '%X%V %W'),
  str_to_date('2024 60', '%Y %j'), str_to_date('2024-03', '%Y-%m'), str_to_date('2023-02-29', '%Y-%m-%d'), str_to_date('2024/01/02', '%Y-%m-%d'), str_to_date('20240102', nullable('%Y%m%d'));
--> 2024-01-31	2013-05-01 00:30:00	2024-01-02 03:04:05.500000	2004-10-18	2024-02-29	2024-03-01	NULL	NULL	2024-01-02 00:00:00.000000

SELECT convert_tz(m, '+08:00', '-01:30'), convert_tz(m, 'UTC', 'Europe/Paris'), convert_tz('2024-03-31 02:30:00', 'Europe/Paris', 'UTC'), convert_tz('2024-10-27 02:30:00', 'Europe/Paris', 'UTC') FROM t;
--> 2024-02-29 03:34:05.678	2024-02-29 14:04:05.678	2024-03-31 01:00:00	2024-10-27 00:30:00
SELECT convert_tz(now(), 'UTC', 'Mars/Olympus');
--! Unknown time zone 'Mars/Olympus'
SELECT unix_timestamp(d), unix_timestamp(m), unix_timestamp('1969-01-01'), unix_timestamp('2.1.1970', '%d.%m.%Y'), from_unixtime(86400), from_unixtime(1.5), from_millisecond(nullable(1500)), millisecond_timestamp(m) FROM t;
--> 1706659200	1709211845.678	0	86400.000000	1970-01-02 00:00:00	1970-01-01 00:00:01.500000	1970-01-01 00:00:01.500	1709211845678
SELECT from_unixtime(nullable(-1));
--! out of range
SET time_zone = 'America/New_York';
SELECT unix_timestamp(d), from_unixtime(nullable(1720000000), '%d %H:%i'), from_second(0), second_timestamp('1970-01-01') FROM t;
--> 1706677200	03 05:46	1969-12-31 19:00:00	18000
SET time_zone = '+08:00';
SELECT hours_diff(now(), utc_timestamp()), curdate() = date(now()), utc_date() = date(utc_timestamp()), curtime() = time(now()), utc_time() = time(utc_timestamp()), now(6) >= now(), unix_timestamp() = unix_timestamp(now()), length(now(3));
--> 8	1	1	1	1	1	1	23
SELECT database(), current_user(), version(), connection_id() >= 0;
--> default	'root'@'%'	5.7.99	1

SELECT /*+ SET_VAR(time_zone = 'UTC') */ from_unixtime(nullable(1250) / 1000), from_unixtime('61');
--> 1970-01-01 00:00:01.250000	1970-01-01 00:01:01
