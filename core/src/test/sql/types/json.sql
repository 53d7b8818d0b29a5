-- JSON is checked and normalised on the way in, and numbers keep every digit.
CREATE TABLE docs (k INT, doc JSON) DUPLICATE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO docs VALUES (1, '{ "id": 170141183460469231731687303715884105727, "price": 0.1234567890123456789010, "tags": ["a", "b", {"deep": null}], "a key": "\\u00e9", "ok": true }'), (2, NULL), (3, 'null');
INSERT INTO docs SELECT 4, concat('[1.50, 1e2, 25E-7, ', number, ', "7"]') FROM numbers("number" = "1");
SELECT * FROM docs ORDER BY k;
--> 1	{"id":170141183460469231731687303715884105727,"price":0.123456789012345678901,"tags":["a","b",{"deep":null}],"a key":"é","ok":true}
--> 2	NULL
--> 3	null
--> 4	[1.5,100,2.5e-06,0,"7"]
INSERT INTO docs VALUES (5, '{"a": 1} trailing');
--! column 'doc' is json and cannot take
INSERT INTO docs SELECT 5, concat('{', number) FROM numbers("number" = "1");
--! column 'doc' is json and cannot take '{0'
SELECT CAST('"\\ud800"' AS JSON), CAST('1e999999999' AS JSON), CAST('' AS JSON), CAST(concat(repeat('[', 5000), repeat(']', 5000)) AS JSON), json_valid('{a:1}'), json_valid('[]'), json_parse_error_to_value('{', '[0]'), json_parse_error_to_value('x');
--> NULL	NULL	NULL	NULL	0	1	[0]	{}
SELECT json_parse('[1,]');
--! '[1,]' is not valid JSON
-- Paths.
SELECT doc -> '$.tags[0]', doc ->> '$.tags[0]', doc -> '$.tags[last].deep', doc -> '$.tags[-2]', doc -> '$."a key"', doc -> '$.ok[0]', doc -> '$.none', doc -> '$.tags[*]', doc -> '$**.deep', json_extract(doc, '$.ok', '$.none', '$.tags[last-1]') FROM docs WHERE k = 1;
--> "a"	a	null	"b"	"é"	true	NULL	["a","b",{"deep":null}]	[null]	[true,"b"]
SELECT json_extract('{"a": [1, {"b": 2}], "c": 3}', '$**.*'), json_extract('[1]', '$**[0]'), CAST(json_parse('null') AS STRING), normalize_json_numbers_to_double('[9007199254740993]');
--> [[1,{"b":2}],2,3]	[1]	NULL	[9007199254740992]
SELECT json_extract(doc, 'tags') FROM docs;
--! Invalid Json Path for value: tags
SELECT get_json_string(doc, '$.id'), get_json_string(doc, '$.price'), get_json_string(doc, '$.ok'), get_json_string(doc, '$.tags[2]'), get_json_string(doc, '$.tags[2].deep'), get_json_string(doc, '$.none'), json_extract_largeint(doc, '$.id'), get_json_int(doc, '$.id'), json_extract_bool(doc, '$.ok'), json_extract_isnull(doc, '$.tags[2].deep') FROM docs WHERE k = 1;
--> 170141183460469231731687303715884105727	0.123456789012345678901	true	{"deep":null}	NULL	NULL	170141183460469231731687303715884105727	NULL	1	1
SELECT get_json_int(doc, '$[0]'), get_json_double(doc, '$[2]'), get_json_bigint(doc, '$[4]'), CAST(doc -> '$[0]' AS DECIMAL(5,3)), CAST(doc AS ARRAY<INT>), get_json_string('not json', '$.a') FROM docs WHERE k = 4;
--> 1	2.5e-06	7	1.500	[1, 100, 0, 0, 7]	NULL
SELECT k, json_type(doc, '$'), json_type(doc, '$.id'), json_length(doc), json_keys(doc), json_exists_path(doc, '$.ok'), json_contains(doc, '{"tags": ["b"]}') FROM docs ORDER BY k;
--> 1	object	largeint	5	["id", "price", "tags", "a key", "ok"]	1	1
--> 2	NULL	NULL	NULL	NULL	NULL	NULL
--> 3	null	NULL	1	NULL	0	0
--> 4	array	NULL	5	NULL	0	0
-- Making and changing.
SELECT json_object('k', k, 'text', '[1]', 'doc', doc, 'day', DATE '2025-03-01', 'list', [1, NULL]), json_array(1.50, true, NULL, 0.1e0), json_array(), to_json({'a': {1, 'x'}}), json_quote('a"b'), json_unquote('"a\\u0062"') FROM docs WHERE k = 2;
--> {"k":2,"text":"[1]","doc":null,"day":"2025-03-01","list":[1,null]}	[1.50,true,null,0.1]	[]	{"a":{"col1":1,"col2":"x"}}	"a\\"b"	ab
SELECT json_set('{"a":1}', '$.a', 2, '$.b', 'x', '$.c.d', 3), json_insert('{"a":1}', '$.a', 2, '$.b', NULL), json_replace('{"a":1}', '$.a', 2, '$.b', 3), json_set('{"a":1}', '$.a[1]', 2), json_insert('[1]', '$[9]', 2), json_remove('[1,[2,3],4]', '$[0]', '$[0][1]'), sort_json_object_keys('{"b":{"d":1,"c":2},"a":0}');
--> {"a":2,"b":"x"}	{"a":1,"b":null}	{"a":2}	{"a":[1,2]}	[1,2]	[[2],4]	{"a":0,"b":{"c":2,"d":1}}
SELECT json_set(doc, '$.*', 1) FROM docs;
--! may not hold *
SELECT json_object('a');
--! Give pairs
SELECT k FROM docs WHERE doc = 'null';
--! cannot be compared
SELECT k FROM docs ORDER BY doc;
--! ORDER BY cannot take a value of type json

SELECT json_extract_no_quotes('{"a": "x"}', '$.a'), json_extract_no_quotes(json_object('a', '"x"'), '$.a');
--> "x"	"x"
