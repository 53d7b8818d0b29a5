SELECT abs(-128), abs(-9223372036854775808), abs(-1.50), sign(-0.1), positive(-1), negative(1.5), isnan(CAST('nan' AS DOUBLE)), isinf(exp(1000)), fmod(-5.5, 2), pmod(-7, 3), pmod(7, -3), pmod(1, 0), pmod(-0.5, 2);
--> 128	9223372036854775808	1.50	-1	-1	-1.5	1	1	-1.5	2	-2	NULL	1.5
SELECT e(), pi(), pow(2, 10), exp(0), sqrt(2.25), sqrt(-1), round(cbrt(-27), 9), ln(e()), ln(0), log(1), log(2, 8), log(1, 8), log2(8), log10(1000), log10(-1);
--> 2.718281828459045	3.141592653589793	1024	1	1.5	NULL	-3	1	NULL	0	3	NULL	3	3	NULL
SELECT degrees(pi()), round(radians(90), 4), round(sin(1), 4), round(cos(1), 4), round(tan(1), 4), round(cot(1), 4), round(sec(1), 4), round(csc(1), 4);
--> 180	1.5708	0.8415	0.5403	1.5574	0.6421	1.8508	1.1884
SELECT round(asin(1), 4), asin(2), acos(1), acos(-2), round(atan(1), 4), round(atan(1, -1), 4), round(atan2(-1, 0), 4);
--> 1.5708	NULL	0	NULL	0.7854	2.3562	-1.5708
SELECT round(sinh(1), 4), round(cosh(1), 4), round(tanh(1), 2), round(asinh(1), 4), acosh(1), acosh(0), round(atanh(0.5), 4), atanh(1);
--> 1.1752	1.5431	0.76	0.8814	0	NULL	0.5493	NULL
SELECT factorial(20), factorial(21), gcd(12, -18), lcm(4, 6), bit_count(-1), bit_count(CAST(-1 AS LARGEINT)), bit_shift_left(1, 63), bit_shift_left(1, 64), bit_shift_right(-1, 60);
--> 2432902008176640000	NULL	6	12	8	128	-9223372036854775808	0	15
SELECT min(r) >= 0 AND max(r) < 1, count(DISTINCT r) > 900, min(n), max(n) FROM (SELECT rand() r, random(1, 3) n FROM numbers('number' = '1000')) t;
--> 1	1	1	3

SELECT round(x), round(x, 1), round(x, 5), round(x, -1), round_bankers(x, 1), floor(x), floor(x, 1), ceil(x), ceil(x, -1), truncate(x, 1), round(x, nullable(1))
FROM (VALUES (-12.25), (99.95)) t(x) ORDER BY x;
--> -12	-12.3	-12.25	-10	-12.2	-13	-12.3	-12	-10	-12.2	-12.30
--> 100	100.0	99.95	100	100.0	99	99.9	100	100	99.9	100.00
SELECT round(2.5e0), round_bankers(2.5e0), round(-1.234e0, 2), round(1250e0, -2), floor(-1.21e0, 1), ceil(1.2e0), truncate(-1.29e0, 1), round(1e308, 5), round('1.26', 1), round(1.5, NULL);
--> 3	2	-1.23	1300	-1.3	2	-1.2	1e+308	1.3	NULL
SELECT round(9007199254740993), round(125, -1), round(127, -1), floor(-11, -1), round(170141183460469231731687303715884105721, -1), round(5, -100), round(0.5), ceil(0.01);
--> 9007199254740993	130	130	-20	170141183460469231731687303715884105720	0	1	1
SELECT round(9223372036854775807, -1);
--! out of range
