CREATE TABLE clicks (visitor INT, at DATETIME, page STRING);
INSERT INTO clicks VALUES
  (1, '2025-01-01 10:00:00', 'view'), (1, '2025-01-01 10:00:10', 'cart'), (1, '2025-01-01 10:00:20', 'view'), (1, '2025-01-01 10:01:00', 'pay'),
  (2, '2025-01-01 10:00:00', 'view'), (2, '2025-01-01 10:00:00', 'cart'), (2, '2025-01-01 10:00:05', 'help'), (2, '2025-01-01 10:00:09', 'pay'),
  (3, '2025-01-01 10:00:00', 'pay'), (4, '2025-01-01 10:00:00', NULL);

SELECT visitor, retention(page = 'view', page = 'help', page = 'pay') FROM clicks GROUP BY 1 ORDER BY 1;
--> 1	[1, 0, 1]
--> 2	[1, 1, 1]
--> 3	[0, 0, 0]
--> 4	NULL
SELECT visitor, window_funnel(60, 'default', at, page = 'view', page = 'cart', page = 'pay'), window_funnel(59, 'default', at, page = 'view', page = 'cart', page = 'pay'),
  window_funnel(60, 'deduplication', at, page = 'view', page = 'cart', page = 'pay'), window_funnel(60, 'fixed', at, page = 'view', page = 'cart', page = 'pay'),
  window_funnel(60, 'increase', at, page = 'view', page = 'cart', page = 'pay')
FROM clicks GROUP BY 1 ORDER BY 1;
--> 1	3	2	2	2	3
--> 2	3	3	3	2	1
--> 3	0	0	0	0	0
--> 4	NULL	NULL	NULL	NULL	NULL
SELECT window_funnel(60, 'strict', at, true) FROM clicks;
--! Give one of default

-- A row that meets no condition is not seen; one that meets any stands between its neighbours.
SELECT visitor, sequence_match('(?1)(?2)', at, page = 'cart', page = 'pay'), sequence_match('(?1)(?2)', at, page = 'cart', page = 'pay', page = 'help'),
  sequence_match('(?1).(?2)', at, page = 'cart', page = 'pay', page = 'help'), sequence_match('(?1)(?t>40)(?2)', at, page = 'view', page = 'pay'),
  sequence_match('(?1)(?t<40)(?2)', at, page = 'view', page = 'pay'), sequence_count('(?1).*', at, page = 'view')
FROM clicks GROUP BY 1 ORDER BY 1;
--> 1	1	1	0	1	0	2
--> 2	1	0	1	0	1	1
--> 3	0	0	0	0	0	0
--> 4	NULL	NULL	NULL	NULL	NULL	0
SELECT sequence_match('(?1)(?3)', at, true, false) FROM clicks;
--! names a condition that is not given
SELECT sequence_match('(?1)+', at, true) FROM clicks;
--! cannot be read from '+' on

-- A long group that never matches is passed once.
SELECT sequence_match('(?1).*(?1)(?t>5)(?2)', seconds_add('2025-01-01', number), true, false), sequence_count('(?1)(?2)', seconds_add('2025-01-01', number), number % 2 = 0, number % 2 = 1)
FROM numbers("number" = "30000");
--> 0	15000
