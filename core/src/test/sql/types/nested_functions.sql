CREATE VIEW t AS SELECT * FROM (VALUES (1, [3, NULL, 1, 3], ['b', 'a']), (2, [], [NULL]), (3, NULL, NULL)) v(k, a, s);
SELECT size(a), a[1], a[-1], a[0], a[9], a[2:2], a[-2:], array_slice(a, -9), array_contains(a, NULL), array_position(a, '1'), countequal(a, 3) FROM t ORDER BY k;
--> 4	3	3	NULL	NULL	[null, 1]	[1, 3]	[]	1	3	2
--> 0	NULL	NULL	NULL	NULL	[]	[]	[]	0	0	0
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
SELECT array_sort(a), array_reverse_sort(a), reverse(a), array_distinct(a), array_remove(a, 3), array_popback(a), array_popfront(a), array_pushfront(a, 0.5), array_concat(a, [1000]), array_enumerate(a), array_enumerate_uniq(a) FROM t ORDER BY k;
--> [null, 1, 3, 3]	[3, 3, 1, null]	[3, 1, null, 3]	[3, null, 1]	[null, 1]	[3, null, 1]	[null, 1, 3]	[0.5, 3.0, null, 1.0, 3.0]	[3, null, 1, 3, 1000]	[1, 2, 3, 4]	[1, 1, 1, 2]
--> []	[]	[]	[]	[]	[]	[]	[0.5]	[1000]	[]	[]
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
SELECT array_min(a), array_max(s), array_sum(a), array_avg(a), array_product(a), array_cum_sum(a), array_difference(a), array_join(a, '-'), array_join(s, '', '?'), concat_ws(',', s) FROM t ORDER BY k;
--> 1	b	7	2.333333333333333	9	[3, 3, 4, 7]	[0, null, null, 2]	3-1-3	ba	b,a
--> NULL	NULL	NULL	NULL	NULL	[]	[]		?	
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	
SELECT array_union(a, [5, 1]), array_intersect(a, [NULL, 3]), array_except(a, [3]), arrays_overlap(a, [1]), array_contains_all(a, [1, 3]), array_contains_all(a, [3, 3]), array_compact([k, k, 2, k]), array_avg([0.1, 0.1, k]), array_flatten([[a], [[7]]]) FROM t WHERE k = 1;
--> [3, null, 1, 5]	[3, null]	[null, 1]	1	1	0	[1, 2, 1]	0.4000	[3, null, 1, 3, 7]
SELECT array_range(k + 2), array_range(k, 8, 3), array_range(-k), array_repeat(NULL, k), split_by_string('a,,b', ','), split_by_string('', ','), split_by_string('éa', ''), array_zip(s, [k, 2]), bitmap_to_array(bitmap_from_array([k, 9, k])) FROM t WHERE k = 1;
--> [0, 1, 2]	[1, 4, 7]	NULL	[null]	["a", "", "b"]	[]	["é", "a"]	[{"col1":"b", "col2":1}, {"col1":"a", "col2":2}]	[1, 9]
SELECT sequence(TIMESTAMP '2025-01-31 10:00:00', TIMESTAMP '2025-04-01 00:00:00', INTERVAL k MONTH), array_range(DATE '2025-01-01', DATE '2025-01-03'), sequence(now(), now(), INTERVAL 0 DAY), size(sequence(DATE '2025-01-01', DATE '2026-01-01', INTERVAL 2147483647 YEAR)) FROM t WHERE k = 1;
--> ["2025-01-31 10:00:00", "2025-02-28 10:00:00"]	["2025-01-01 00:00:00", "2025-01-02 00:00:00"]	NULL	1
SELECT array_repeat(k, 2000000000) FROM t;
--! Array size must be from 0 to 1000000
-- Lambdas see the row, the lambdas around them, and their own names first.
SELECT array_map(x -> x + k, a), array_filter(k -> k > 1, a), array_count(x -> x = 3, a), array_first_index(x -> x < 3, a), array_last_index(x -> x = 3, a), array_last(x -> x < 3, a), array_match_any(x -> x > 5, a), array_match_all(x -> x > 1, a), array_sortby(x -> -x, a) FROM t ORDER BY k;
--> [4, null, 2, 4]	[3, 3]	2	3	4	1	NULL	0	[null, 3, 3, 1]
--> []	[]	0	0	0	NULL	0	1	[]
--> NULL	NULL	0	0	0	NULL	NULL	NULL	NULL
SELECT array_map((x, y) -> concat(x, y), s, [1, 2]), array_map(x -> array_map(y -> concat(x, y), s), s), array_map(x -> 'c', s), array_split(x -> x = 1, a), array_reverse_split(x -> x = 1, a) FROM t WHERE k = 1;
--> ["b1", "a2"]	[["bb", "ba"], ["ab", "aa"]]	["c", "c"]	[[3, null], [1, 3]]	[[3, null, 1], [3]]
SELECT array_map(x -> x IS NULL, s), count(*) FROM t WHERE k < 3 GROUP BY array_map(x -> x IS NULL, s) ORDER BY 1;
--> [0, 0]	1
--> [1]	1
SELECT array_map((x, y) -> x, a, s) FROM t;
--! must have the same size
SELECT array_map(x -> (SELECT 1), a) FROM t;
--! A subquery in a lambda is not supported
SELECT array_map(x -> array_map(x -> array_map(x -> array_map(x -> array_map(x -> array_map(x -> array_map(x -> array_map(x -> array_map(x -> array_map(x -> x, a), a), a), a), a), a), a), a), a), a) FROM t;
--! Lambdas nest more than 9 levels deep
SELECT array_slice(a, 9223372036854775807) FROM t ORDER BY k;
--> []
--> []
--> NULL
SELECT abs(x -> x, a) FROM t;
--! A lambda cannot stand here
-- Maps and structs.
SELECT map(k, 'x', 2, NULL, k, 'y'), map_keys({'a': k}), map_values({'a': k}), {'a': k}['b'], map_contains_key({NULL: k}, NULL), map_contains_entry({'a': k}, 'a', 1), size(map()), str_to_map('a:1,b,'), named_struct('N', k, 's', s), struct(k, a).col2[1] FROM t WHERE k = 1;
--> {2:null, 1:"y"}	["a"]	[1]	NULL	1	1	0	{"a":"1", "b":null}	{"n":1, "s":["b", "a"]}	3
-- NULLS FIRST and LAST hold inside a value too.
CREATE VIEW o AS SELECT * FROM (VALUES ([{1, 2}]), ([{1, NULL}]), ([NULL]), ([]), (NULL)) v(a);
SELECT a, rank() OVER (ORDER BY a NULLS LAST), rank() OVER (ORDER BY a DESC) FROM o ORDER BY a;
--> NULL	5	5
--> []	1	4
--> [null]	4	3
--> [{"col1":1, "col2":null}]	3	2
--> [{"col1":1, "col2":2}]	2	1
-- Gathering.
SELECT percentile_array(k, [0.25, 1]) FROM t;
--> [1.5, 3]
SELECT array_agg(a[1] ORDER BY k), collect_list(a[1]), collect_list(k, 2 ORDER BY k DESC), array_sort(collect_set(k % 2)), map_agg(k % 2, k ORDER BY k), group_array_union(a), group_array_intersect(a) FROM t;
--> [3, null, null]	[3]	[3, 2]	[0, 1]	{1:1, 0:2}	[3, null, 1]	[]
SELECT array_agg(k), collect_set(k), map_agg(k, k) FROM t WHERE k > 9;
--> []	[]	{}
-- LATERAL VIEW.
SELECT k, e FROM t LATERAL VIEW explode_outer(s) v AS e ORDER BY k, v.e;
--> 1	a
--> 1	b
--> 2	NULL
--> 3	NULL
SELECT count(*) FROM t LATERAL VIEW explode(a) v AS e LATERAL VIEW explode_numbers(e) w AS n JOIN t u ON u.k = n;
--> 4
SELECT * FROM (SELECT 1 AS k) one LATERAL VIEW posexplode(['x', 'y']) p AS place, item LATERAL VIEW explode_map({'a': 5}) m AS name, amount WHERE place > 0;
--> 1	1	y	a	5
SELECT piece, n, b FROM (SELECT 1) one LATERAL VIEW explode_split('p', ',') s AS piece LATERAL VIEW explode_json_array_int('[4, "x"]') j AS n LATERAL VIEW explode_bitmap(to_bitmap(8)) m AS b ORDER BY n;
--> p	NULL	8
--> p	4	8
SELECT 1 FROM t LATERAL VIEW explode(a) v AS x, y;
--! has 1 columns but 2 column names
SELECT explode(a) FROM t;
--! makes rows, so it cannot stand here

-- Between single quotes, a backslash escapes a quote or itself.
SELECT a[1], length(a[2]) FROM (SELECT CAST("['it\\'s', '\\\\']" AS ARRAY<STRING>) AS a) t;
--> it's	1

-- A NULL length makes nothing, so it does not count against the limit on made values.
SELECT count(array_repeat('a', n)), count(array_range(n)) FROM (SELECT if(number = 0, 2, NULL) AS n FROM numbers('number' = '100')) t;
--> 1	1
