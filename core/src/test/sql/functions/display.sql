SELECT mask('Añb-12'), mask('Ab1', '*', '#', '0'), mask_first_n('Añb-12', 3), mask_last_n('Añb-12', 1), mask_last_n('Ab'), digital_masking(15500001234);
--> Xñx-nn	*#0	Xñb-12	Añb-1n	Xx	155****1234
SELECT mask_first_n('a', -1);
--! from 0 up
SELECT money_format(1234567), money_format(-1234.565), format_round(999.5, 0), format_round(0.5, 3);
--> 1,234,567.00	-1,234.57	1,000	0.500

CREATE VIEW t AS SELECT nullable('https://ann:pw@example.org:8443/a/b.html?xk=0&k=1#top') u;
SELECT parse_url(u, 'protocol'), parse_url(u, 'USERINFO'), parse_url(u, 'HOST'), parse_url(u, 'PORT'), parse_url(u, 'PATH'), parse_url(u, 'FILE'), parse_url(u, 'REF') FROM t;
--> https	ann:pw	example.org	8443	/a/b.html	/a/b.html?xk=0&k=1	top
SELECT parse_url(u, 'QUERY', 'k'), parse_url(u, 'QUERY', 'z'), parse_url('example.org', 'HOST'), extract_url_parameter(u, 'k'), length(extract_url_parameter(u, 'z')) FROM t;
--> 1	NULL	NULL	1	0
SELECT parse_url(u, 'door') FROM t;
--! Give PROTOCOL

SELECT regexp_extract_all('a=1, b=22', '=([0-9]+)'), length(regexp_extract_all('abc', 'b')), length(regexp_extract_all('abc', '(x)')), regexp_extract_all(NULL, 'a');
--> ['1','22']	0	0	NULL
SELECT murmur_hash3_32('hello'), murmur_hash3_32('hello', 'world'), murmur_hash3_64('hello'), murmur_hash3_64('hello', 'world');
--> 1321743225	984713481	-3215607508166160593	3583109472027628045

SELECT format('{} of {:>3}: {:.2f}', 'one', 2, 0.125e1), format('{}', NULL), char(84, NULL, 50089), char(255);
--> one of   2: 1.25	NULL	Té	NULL
SELECT bit_test(5, 0, 2), bit_test(5, 0, 1), bit_test(-1, 7), bit_test(-1, 8), bit_test(5, NULL), make_set(13, 'a', 'b', NULL, 'd');
--> 1	0	1	0	NULL	a,d
