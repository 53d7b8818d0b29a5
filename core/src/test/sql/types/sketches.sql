-- A table unites the sketches of equal keys, within a load, between loads and in a query.
CREATE TABLE visits (page INT, users BITMAP BITMAP_UNION, devices HLL HLL_UNION) AGGREGATE KEY (page) DISTRIBUTED BY HASH (page) BUCKETS 2;
INSERT INTO visits VALUES (1, to_bitmap(7), hll_hash('a')), (1, to_bitmap(9), hll_hash('b')), (2, to_bitmap(7), hll_hash('a'));
INSERT INTO visits VALUES (1, bitmap_from_string('9,4294967296'), hll_hash('a'));
INSERT INTO visits (page) VALUES (3);
SELECT page, users, devices, bitmap_to_string(users), hll_cardinality(devices) FROM visits ORDER BY page DESC;
--> 3	NULL	NULL		0
--> 2	NULL	NULL	7	1
--> 1	NULL	NULL	7,9,4294967296	2
SELECT bitmap_union_count(users), count(DISTINCT users), count(users), hll_union_agg(devices), count(DISTINCT devices), hll_cardinality(hll_union(devices)), intersect_count(users, page, 1, 2), intersect_count(users, page, 1, 8) FROM visits;
--> 3	3	3	2	2	2	1	0
SELECT bitmap_to_string(bitmap_intersect(users)), bitmap_to_string(group_bitmap_xor(users)), bitmap_to_string(bitmap_agg(page - 2)) FROM visits WHERE page < 3;
--> 7	9,4294967296	0
SELECT bitmap_count(bitmap_union(users)), bitmap_union_count(users), hll_union_agg(devices), group_bitmap_xor(users) IS NULL FROM visits WHERE page > 9;
--> 0	0	0	1
SELECT page, bitmap_union_count(users) OVER (ORDER BY page DESC) FROM visits ORDER BY page;
--> 1	3
--> 2	1
--> 3	0
-- Large sketches, over several high words.
INSERT INTO visits SELECT 4, to_bitmap(number * 1000003), hll_hash(number) FROM numbers("number" = "20000");
INSERT INTO visits SELECT 4, to_bitmap(number * 1000003), hll_hash(number) FROM numbers("number" = "30000");
SELECT bitmap_count(users), bitmap_max(users), abs(hll_cardinality(devices) - 30000) < 600, bitmap_count(bitmap_from_base64(bitmap_to_base64(users))) FROM visits WHERE page = 4;
--> 30000	29999089997	1	30000
-- Numbers are unsigned, and NULL makes an empty sketch.
SELECT bitmap_to_string(to_bitmap(18446744073709551615)), bitmap_count(to_bitmap(-1)), bitmap_count(to_bitmap('x')), bitmap_count(to_bitmap(nullif(page, 2))), bitmap_from_string('1,x') IS NULL, hll_cardinality(hll_hash(NULL)) FROM visits WHERE page = 2;
--> 18446744073709551615	0	0	0	1	0
SELECT to_bitmap_with_check(-1);
--! A bitmap cannot hold '-1'
-- The hashes and encodings are Doris's.
SELECT bitmap_to_string(bitmap_hash('hello')), bitmap_to_string(bitmap_hash64('hello')), bitmap_to_base64(to_bitmap(1)), hll_to_base64(hll_hash('abc')), bitmap_to_string(bitmap_from_base64('AQEAAAA='));
--> 1321743225	15231136565543391023	BQEBAAAAAAAAAA==	AQEC5XSzrpDsdw==	1
SELECT bitmap_from_base64('?') IS NULL, bitmap_from_base64('') IS NULL;
--> 1	1
SELECT bitmap_from_base64('AjowAAA=') IS NULL;
--! is Base64, but not of a bitmap
SELECT hll_from_base64('AQI=') IS NULL;
--! is Base64, but not of a hll
CREATE VIEW pair AS SELECT bitmap_from_string('1,2,3,5') AS a, bitmap_from_string('3,4') AS b;
SELECT bitmap_to_string(bitmap_or(a, NULL, b)), bitmap_to_string(bitmap_and(a, b)), bitmap_to_string(bitmap_xor(a, b)), bitmap_to_string(bitmap_and_not(a, b)), bitmap_and(a, NULL) IS NULL, bitmap_or_count(a, NULL), bitmap_and_count(a, NULL), bitmap_andnot_count(a, b) FROM pair;
--> 1,2,3,4,5	3	1,2,4,5	1,2,5	1	4	0	3
SELECT bitmap_contains(a, 5), bitmap_has_any(a, b), bitmap_has_all(a, b), bitmap_min(a), bitmap_min(bitmap_empty()), bitmap_to_string(bitmap_remove(a, 2)) FROM pair;
--> 1	1	0	1	NULL	1,3,5
SELECT bitmap_to_string(bitmap_subset_in_range(a, 2, 5)), bitmap_to_string(bitmap_subset_limit(a, 3, 1)), bitmap_to_string(sub_bitmap(a, -2, 5)), sub_bitmap(a, 4, 1) IS NULL FROM pair;
--> 2,3	3	3,5	1
-- A sketch has no order, and is not text.
SELECT a = b FROM pair;
--! cannot be compared
SELECT count(*) FROM visits GROUP BY users;
--! GROUP BY cannot take a value of type bitmap
SELECT max(devices) FROM visits;
--! Cannot apply max to (hll)
INSERT INTO visits VALUES (5, 'AA==', hll_empty());
--! cannot take a value of type
