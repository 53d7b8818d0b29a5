-- nullable(x) hides a constant from the binder, so that the engine does the work.
SELECT 127 + 1, nullable(127) + 1, 2147483647 * nullable(2), -nullable(-128), 1 - nullable(NULL), true + true;
--> 128	128	4294967294	128	NULL	2
SELECT 9223372036854775807 + 1;
--! out of range
SELECT nullable(9223372036854775807) * 2;
--! out of range
SELECT CASE WHEN nullable(1) = 1 THEN 0 ELSE 9223372036854775807 + 1 END;
--> 0
SELECT CAST(9223372036854775807 AS LARGEINT) * nullable(9223372036854775807), nullable(170141183460469231731687303715884105727) - 1;
--> 85070591730234615847396907784232501249	170141183460469231731687303715884105726
SELECT nullable(170141183460469231731687303715884105727) + 0.5;
--! out of range
SELECT 7 / 2, 1 / 0, 1.5 / 0, 1e0 / 0, 7 DIV 2, -7 DIV 2, 7 DIV 0, 7.9 DIV 2, -7 % 3, 7 % -3, 7 % 0, 5.5 % 2, 5.5 % 0, 5.5e0 % 2, mod(7, 4);
--> 3.5	NULL	NULL	NULL	3	-3	NULL	3	-1	1	NULL	1.5	NULL	1.5	3
SELECT 6 & 3, 6 | 3, 6 ^ 3, ~5, 6.9 & 3, -1 & 4294967296;
--> 2	7	5	-6	2	4294967296
SELECT '1.5' + 1, '2' * 3, '1' + '2', nullable('x') + 1, 1.10 + '2.205', DATE '2025-03-01' + 1, 9007199254740992 + '1';
--> 2.5	6	3	NULL	3.305	20250302	9007199254740993

-- A quotient has four more digits than its dividend, and is cut off rather than rounded.
SELECT 2.0 / 3, -2.00 / 3, 2 / 3.0, 1.00 / 0.03, 0.000001 / 7, 10.5 / nullable(NULL);
--> 0.66666	-0.666666	0.6666	33.333333	0.0000001428	NULL
SELECT 12345678901234567890123456.78 / 7, 1.0 / 3000000000000000000000.5, 99999999999.99 / 0.01, 999999999.99 / 0.01;
--> 1763668414462081127160493.825714	0.00000	9999999999999.000000	99999999999.000000
SELECT nullable(0.1) + 0.2, nullable(1.25) * 1.25, nullable(9999999999999.99) * 9999999999999.99, nullable(999999999999999999.) + 0.000000000000000001;
--> 0.3	1.5625	99999999999999800000000000.0001	999999999999999999.000000000000000001
-- Past 38 digits a product gives up digits after its point, even where the exact one needs more than 128 bits.
SELECT CAST(nullable(1.0000005) AS DECIMAL(38,10)) * CAST(1 AS DECIMAL(38,10)),
  CAST(nullable(12345678901234.5) AS DECIMAL(38,18)) * CAST(-1000000.000001 AS DECIMAL(38,18));
--> 1.000001	-12345678901246845678.901235
SELECT CAST(nullable(1e19) AS DECIMAL(38,10)) * CAST(1e19 AS DECIMAL(38,10));
--! out of range
SELECT CAST(nullable('99999999999999999999999999999999999999') AS DECIMAL(38,0)) + 1.;
--! out of range

CREATE TABLE n (t TINYINT, i INT, b BIGINT, f FLOAT, d DECIMAL(15,2), w DECIMAL(38,10), s VARCHAR(5), day DATE);
CREATE VIEW types AS SELECT t + t a, t * i b, b - b c, f + f d, i / i e, t DIV t f, t & i g, d + i h, d * (1 - d) i, d * (1 - d) * (1 + d) j,
  d / d k, d % i l, w * w m, w / w n, w + d o, d + f p, s + i q, abs(b) r, round(d, 1) s, coalesce(i, d) t, if(t, day, now()) u, if(t, s, i) v FROM n;
DESC types;
--~ a	smallint
--~ b	bigint
--~ c	bigint
--~ d	double
--~ e	double
--~ f	tinyint
--~ g	int
--~ h	decimal(16,2)
--~ i	decimal(31,4)
--~ j	decimal(38,6)
--~ k	decimal(21,6)
--~ l	decimal(15,2)
--~ m	decimal(38,6)
--~ n	decimal(38,10)
--~ o	decimal(38,10)
--~ p	double
--~ q	double
--~ r	largeint
--~ s	decimal(15,1)
--~ t	decimal(15,2)
--~ u	datetime
--~ v	text

SELECT -DATE '2025-03-01', -nullable('1.5'), -true;
--> -20250301	-1.5	-1
