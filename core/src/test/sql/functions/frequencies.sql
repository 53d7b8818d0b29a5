CREATE TABLE sales (shop INT, item STRING, n INT, sizes ARRAY<INT>);
INSERT INTO sales VALUES (1, 'tea', 1, [1, 2]), (1, 'tea', 2, [1, NULL]), (1, 'jam', 9, [2]), (2, 'egg', 4, NULL), (2, NULL, 4, [1, 3]), (3, NULL, NULL, NULL);

SELECT topn(item, 2), topn_array(n, 2), topn_weighted(item, n, 2) FROM sales;
--> {"tea":2,"jam":1}	[4, 9]	["jam", "egg"]
SELECT topn(item, 2), topn_array(n, 2), topn_weighted(item, n, 2), histogram(n), linear_histogram(n, 2) FROM sales WHERE shop = 3;
--> NULL	NULL	NULL	{"num_buckets":0,"buckets":[]}	{"num_buckets":0,"buckets":[]}
SELECT count_by_enum(item, shop) FROM sales WHERE shop > 1;
--> [{"cbe":{"egg":1},"notnull":1,"null":2,"all":3},{"cbe":{"2":2,"3":1},"notnull":3,"null":0,"all":3}]
SELECT count_by_enum(DISTINCT item) FROM sales;
--! with DISTINCT is not supported
SELECT histogram(n, 2) FROM sales;
--> {"num_buckets":2,"buckets":[{"lower":"1","upper":"2","ndv":2,"count":2,"pre_sum":0},{"lower":"4","upper":"9","ndv":2,"count":3,"pre_sum":2}]}
SELECT linear_histogram(n, 3, 0.5) FROM sales WHERE shop = 1;
--> {"num_buckets":3,"buckets":[{"lower":0.5,"upper":3.5,"count":2,"acc_count":2},{"lower":3.5,"upper":6.5,"count":0,"acc_count":2},{"lower":6.5,"upper":9.5,"count":1,"acc_count":3}]}
SELECT linear_histogram(n, 1e-9) FROM sales;
--! more than 1000000 buckets
SELECT DISTINCT shop, topn(item, 1) OVER (PARTITION BY shop) FROM sales ORDER BY 1;
--> 1	{"tea":2}
--> 2	{"egg":1}
--> 3	NULL

-- bool_xor means exactly one, and a NULL element is the least.
SELECT bool_xor(shop = 1), bool_xor(n = 9), min(sizes), max_by(item, sizes), min_by(n, sizes), multi_distinct_sum0(n) FROM sales;
--> 0	1	[1, null]	jam	2	16
SELECT round(sem(n), 6), regr_sxx(n, shop), regr_syy(n, shop), round(regr_sxy(n, shop), 6) FROM sales;
--> 1.378405	1.2	38	0
SELECT regr_slope(item, n) FROM sales;
--! Cannot apply regr_slope
SELECT percentile(n, 0.25), percentile_approx(n, 0.25), percentile_approx(n, 0), percentile_approx(n, 1), percentile_approx_weighted(n, 1, 0.25), percentile_approx_weighted(n, n, 0.5) FROM sales;
--> 2	1.75	1	9	1.75	4.769230842590332
SELECT percentile_approx(n, 0.5), percentile_approx_weighted(n, 1, 0.5) FROM sales WHERE shop = 3;
--> NULL	NULL

SELECT bitmap_to_string(orthogonal_bitmap_intersect(to_bitmap(shop), item, 'tea', 'jam')), bitmap_to_string(orthogonal_bitmap_expr_calculate(to_bitmap(n), item, 'egg | (tea ^ jam) - (jam & jam)')), orthogonal_bitmap_expr_calculate_count(to_bitmap(n), item, 'tea|none') FROM sales;
--> 1	1,2,4	2
SELECT orthogonal_bitmap_expr_calculate_count(to_bitmap(n), item, '(tea|') FROM sales;
--! is malformed

-- A quantile state is exact while it is small, and an estimate after that.
CREATE TABLE waits (site INT, ms QUANTILE_STATE QUANTILE_UNION) AGGREGATE KEY (site) DISTRIBUTED BY HASH (site);
INSERT INTO waits SELECT 1, to_quantile_state(n, 2048) FROM sales;
INSERT INTO waits SELECT 2, to_quantile_state(number, 2048) FROM numbers("number" = "30000");
INSERT INTO waits SELECT 2, to_quantile_state(30000 + number, 2048) FROM numbers("number" = "10001");
INSERT INTO waits (site) VALUES (3);
SELECT site, ms, round(quantile_percent(ms, 0.25), -1 * (site = 2)), quantile_percent(ms, 0), quantile_percent(ms, 1) FROM waits ORDER BY 1;
--> 1	NULL	2	1	9
--> 2	NULL	10000	0	40000
--> 3	NULL	NaN	NaN	NaN
SELECT round(quantile_percent(quantile_state_from_base64(quantile_state_to_base64(quantile_union(ms))), 0.9), -1), max(length(quantile_state_to_base64(ms))) < 70000 FROM waits;
--> 36000	1
SELECT quantile_state_to_base64(ms) FROM waits WHERE site = 3;
--> AAAARQA=

-- An aggregate with _foreach works on each place of the arrays.
SELECT sum_foreach(sizes), count_foreach(sizes), avg_foreach(sizes), ndv_foreach(sizes), max_foreach(sizes), stddev_samp_foreach(sizes)[1] FROM sales;
--> [5, 5]	[4, 2]	[1.25, 2.5]	[2, 2]	[2, 3]	0.5
SELECT shop, sum_foreach(sizes), group_concat_foreach(sizes), avg_foreach([1.5, shop]) FROM sales WHERE shop > 1 GROUP BY 1 ORDER BY 1;
--> 2	[1, 3]	["1", "3"]	[1.5000, 2.0000]
--> 3	NULL	NULL	[1.5000, 3.0000]
SELECT sum_foreach(n) FROM sales;
--! Give it one array
