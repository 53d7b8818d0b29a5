CREATE VIEW t AS SELECT * FROM (VALUES (1, 'a', 1, 1.00), (2, 'a', 2, 2.00), (3, 'b', 2, 2.00), (4, 'b', NULL, NULL), (5, NULL, 7, NULL)) v(k, s, n, d);
SELECT count(*), count(n), count(DISTINCT n), count(DISTINCT s, n), multi_distinct_count(s), approx_count_distinct(n), sum(n), sum(DISTINCT n), multi_distinct_sum(d), min(s), max(d), sum(k > 2) FROM t;
--> 5	4	3	3	2	3	12	10	3.00	a	2.00	3
SELECT count(n), sum(n), sum0(d), avg(n), avg(d), min(n), group_concat(s), stddev_samp(n), median(n), any_value(n), sum(NULL), max(NULL) FROM t WHERE k > 9;
--> 0	NULL	0.00	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
SELECT avg(n), avg(d), avg(-d), avg(DISTINCT d), avg(d * 100000000000000000000), avg_weighted(n, k) FROM t;
--> 3	1.6666	-1.6666	1.5000	166666666666666666666.6666	4.181818181818182
SELECT sum(9223372036854775807) FROM t;
--! out of range
SELECT sum(CAST(9223372036854775807 AS LARGEINT)) FROM t;
--> 46116860184273879035
SELECT group_concat(s ORDER BY k DESC), group_concat(DISTINCT s ORDER BY s SEPARATOR '; '), group_concat(n, '' ORDER BY k), length(multi_distinct_group_concat(s)), group_concat(DISTINCT k * 3 ORDER BY k * 3) FROM t;
--> b,b,a,a	a; b	1227	3	3,6,9,12,15
SELECT min_by(k, n), max_by(k, n), any_value(if(k = 3, s, NULL)), group_bit_and(n), group_bit_or(n), group_bit_xor(n), bool_and(n > 1), bool_or(n > 1), bool_xor(n > 1) FROM t;
--> 1	5	b	0	7	6	0	1	0
SELECT round(variance(k), 9), round(var_samp(k), 9), round(stddev(k), 4), round(stddev_samp(k), 4), round(covar(k, -k), 9), round(covar_samp(k, k), 9), round(corr(k, -k), 9), corr(k, 1),
  round(regr_slope(2 * k + 1, k), 9), round(regr_intercept(2 * k + 1, k), 9), regr_slope(k, 1), median(n), percentile(k, 0.625), percentile_approx(k, 1) FROM t;
--> 2	2.5	1.4142	1.5811	-2	2.5	-1	0	2	1	NULL	2	3.5	5
SELECT variance(k), var_samp(k), stddev_samp(k), covar_samp(k, k) FROM t WHERE k = 1;
--> 0	0	0	0
SELECT percentile(k, 2) FROM t;
--! from 0 to 1
SELECT group_concat(DISTINCT s ORDER BY k) FROM t;
--! only by the value
SELECT count(s, n) FROM t;
--! DISTINCT
SELECT sum(DATE '2025-01-01') FROM t;
--! Cannot apply sum to (date)

SELECT row_number() OVER (ORDER BY n, k), rank() OVER (ORDER BY n), dense_rank() OVER (ORDER BY n), percent_rank() OVER (ORDER BY n), cume_dist() OVER (ORDER BY n), ntile(2) OVER (ORDER BY k) FROM t ORDER BY k;
--> 2	2	2	0.25	0.4	1
--> 3	3	3	0.5	0.8	1
--> 4	3	3	0.5	0.8	1
--> 1	1	1	0	0.2	2
--> 5	5	4	1	1	2
SELECT lag(n) OVER (ORDER BY k), lead(n, 2, 0.5) OVER (ORDER BY k), first_value(n) OVER (ORDER BY k), last_value(n) OVER (ORDER BY k), last_value(n, true) OVER (ORDER BY k),
  nth_value(k, 2) OVER (ORDER BY k), avg(d) OVER (ORDER BY k), sum(n) OVER (PARTITION BY s) FROM t ORDER BY k;
--> NULL	2.0	1	1	1	NULL	1.0000	3
--> 1	NULL	1	2	2	2	1.5000	3
--> 2	7.0	1	2	2	2	1.6666	2
--> 2	0.5	1	NULL	2	2	1.6666	2
--> NULL	0.5	1	7	7	2	1.6666	7
SELECT ntile(0) OVER (ORDER BY k) FROM t;
--! from 1 up

SELECT round(skew(x), 6), round(kurt(x), 6), skew(1), kurt(1) FROM (VALUES (0), (0), (3)) v(x);
--> 0.707107	-1.5	NULL	NULL
