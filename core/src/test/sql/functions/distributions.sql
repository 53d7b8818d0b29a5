SELECT width_bucket(-1, 0, 10, 5), width_bucket(0, 0, 10, 5), width_bucket(5.5, 0, 10, 5), width_bucket(10, 0, 10, 5), width_bucket(NULL, 0, 10, 5), interval(5, 1, 5, 9), interval(NULL, 1), xor(true, false), DATE '2025-01-01' + INTERVAL (1) DAY;
--> 0	1	3	6	NULL	2	-1	1	2025-01-02
SELECT width_bucket(1, 0, 10, 0);
--! below 1
SELECT round(normal_cdf(0, 1, -6) * 1e10, 6), round(normal_cdf(10, 2, 4.8), 14), round(normal_cdf(0, 1, 1.96), 14), normal_cdf(3, 1, 3), normal_cdf(0, 1, 1e300), normal_cdf(0, 0, 1);
--> 9.865876	0.00466118802372	0.97500210485178	0.5	1	NULL
-- The draws of C++'s mt19937_64.
SELECT uniform(1, 100, 1), uniform(1, 100, nullable(42)), round(uniform(0.5, 2.5, 42), 12), even(2.1), even(-3), signbit(-1), ignore(1, NULL);
--> 14	76	2.010311065909	4	-4	1	0
SELECT round(st_angle_sphere(0, 0, 90, 0), 9), round(st_distance_sphere(0, 0, 0, 1)), st_distance_sphere(0, 91, 0, 0);
--> 90	111195	NULL

SELECT l1_distance([1, 2], [4, -2]), l2_distance([1, 2], [4, -2]), inner_product([1, 2], [4, -2]), cosine_distance([1, 0], [0, 1]), cosine_distance([0, 0], [0, 1]);
--> 7	5	0	1	2
SELECT l2_distance([1, NULL], [1, 2]);
--! is NULL or holds NULL
SELECT l2_distance([1], [1, 2]);
--! the same size
SELECT array_apply([1, NULL, 3, 2], '>=', 2), array_apply([1, 2], '<', 1.5), array_apply([1], '=', NULL), array_sort(shuffle([3, 1, 2])), shuffle(array_range(9), 4) = shuffle(array_range(9), 4);
--> [3, 2]	[1]	NULL	[1, 2, 3]	1
SELECT array_max([[1], [2]]);
--! Cannot apply array_max
SELECT n, a, b FROM (SELECT 1) t LATERAL VIEW posexplode([7, 8], ['x']) v AS n, a, b ORDER BY n;
--> 0	7	x
--> 1	8	NULL

-- A size that is refused is not made first.
SELECT array_range(-2147483648, 0);
--> NULL
SELECT array_repeat(1, 30000000000);
--! Array size must be
SELECT count(*) FROM (SELECT 1) t LATERAL VIEW explode_numbers(2147483647) v AS n;
--! at most 100000000 rows

SELECT round(rand(42), 12) FROM numbers("number" = "2");
--> 0.755155532955
--> 0.639031393855
SELECT count(DISTINCT r), rand(NULL), sleep(0) FROM (SELECT rand(1) AS r FROM numbers("number" = "5000")) t;
--> 5000	NULL	1
SET max_execution_time = 100;
SELECT sleep(600);
--! max_execution_time
