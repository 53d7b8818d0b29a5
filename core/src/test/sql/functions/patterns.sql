SELECT split_by_regexp('a1b22c', '[0-9]+'), split_by_regexp('a1b22c', '[0-9]+', 2), split_by_regexp('añb', ''), split_by_regexp('abcd', '', 3), split_by_regexp('a,', ','), split_by_regexp('', ''), split_by_regexp('a', NULL);
--> ["a", "b", "c"]	["a", "b22c"]	["a", "ñ", "b"]	["a", "b", "cd"]	["a", ""]	[]	NULL
-- The first empty match ends the cutting.
SELECT split_by_regexp('1a2b', '[0-9]*'), split_by_regexp('a,b', ',', 1);
--> ["", "a2b"]	["a,b"]
SELECT regexp_extract_or_null('ab', '(a)(?:b)', 2), regexp_extract_or_null('a(', '(a)[(]', 2), regexp_extract_or_null('ab', '(a)(x)?', 2), regexp_extract_or_null('ab', '(a)', -1), regexp_extract('ab', '(a)', 12), regexp_extract('a\nb', 'a(.)b', 1);
--> NULL	NULL		NULL		
SELECT regexp_replace('a', 'a', '\\{\\0\\}', 'ignore_invalid_escape');
--> {a}
SELECT regexp_replace('a', 'a', '\\{');
--! A backslash in the replacement
SELECT format('{} {}', 1);
--! does not fit its values
SELECT format('{:q}', 1);
--! does not fit its values
SELECT url_decode('%ff');
--! do not spell UTF-8
SELECT 'ab' REGEXP 'a(?=b)';
--! enable_extended_regex
SET enable_extended_regex = true;
SELECT 'ab' REGEXP 'a(?=b)', 'ab' REGEXP nullable('a(?!b)'), 'ab' REGEXP nullable('^ab'), regexp_extract('€5 $7', '(?<=\\$)([[:digit:]])', 1), regexp_extract_all('aabcc', '(.)\\1'), regexp_extract_or_null('a', '(?<=x)(a)', 1);
--> 1	0	1	7	['a','c']	NULL
SELECT concat(repeat('a', 60), '!') REGEXP '^(?=a)(.*a){25}\\1$';
--! too many steps

SELECT replace_empty('añ', '', '-'), replace_empty('', '', '-'), replace_empty('aba', 'a', ''), sub_replace('añbcd', 'XY', 1), sub_replace('abc', 'X', 1, 9), sub_replace('abc', 'X', 3), sub_replace('abc', 'X', -1), quote('it''s');
--> -a-ñ-	-	b	aXYcd	aX	NULL	NULL	'it's'
SELECT multi_search_all_positions('ñab', ['b', 'x', '']), multi_match_any('abc', ['^x', 'c$']), multi_match_any((SELECT 'abc'), ['^x']), ngram_search('abcd', 'bcde', 2), ngram_search('a', 'a', 2);
--> [4, 0, 1]	1	0	0.6666666666666666	0
SELECT soundex('Ashcraft'), soundex('Tymczak'), soundex(' lee!'), soundex('42'), hex(unicode_normalize('é', 'nfd')), unicode_normalize('ﬁ', 'NFKC'), unicode_normalize('Straße', 'NFKC_CF');
--> A261	T522	L000		65CC81	fi	strasse
SELECT soundex('Müller');
--! is not ASCII

-- The partial masks count bytes, and an empty symbol means the usual one.
SELECT mask_first_n('ñAb1', 3), mask_last_n('Ab1ñ', 3), mask('Ab1', '', '*');
--> ñXb1	Abnñ	X*n
SELECT mask('a', s) FROM (SELECT '*' AS s) t;
--! must be a constant
SELECT format_number(1000), format_number(-1234), format_number(45678900), format_number(0.5), format_number(2e18), parse_data_size('1.5kB'), parse_data_size('2YB'), parse_data_size('7B');
--> 1K	-1.23K	45.7M	0.50	2000Q	1536	2417851639229258349412352	7
SELECT parse_data_size('3KB');
--! Write a number and a unit
SELECT format_round(CAST(0.1 AS DOUBLE), 20), export_set(5, 'y', 'n', '', 4), length(export_set(-1, '1', '0'));
--> 0.10000000000000000555	ynyn	127

SELECT xpath_string('<a><b n="1">x</b> <b>y<i>z</i></b></a>', '/a/b[2]'), xpath_string('<?xml version="1.0"?><a n="1"/><b>2</b>', 'concat(/a/@n, /b)'), xpath_string('<a> <b>x</b> </a>', '/a'), xpath_string('<a/>', '/b'), xpath_string('', '/a');
--> yz	12	x		NULL
SELECT xpath_string('<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>', '/a');
--! not well-formed XML
SELECT xpath_string('no element', '/a');
--! not well-formed XML
SELECT xpath_string('<a/>', '/a[');
--! Write an XPath

SET @u = 'https://me@www.shop.example.co.uk:8443/a.b?c=d.e';
SELECT protocol(@u), domain(@u), domain_without_www(@u), top_level_domain(@u), first_significant_subdomain(@u), cut_to_first_significant_subdomain(@u);
--> https	www.shop.example.co.uk	shop.example.co.uk	uk	example	example.co.uk
SELECT protocol('example.org'), domain('//a.org/x'), domain('http://localhost/a.b'), domain('a b.org'), top_level_domain('http://10.0.0.1/'), cut_to_first_significant_subdomain('a.b.example.org');
--> 	a.org				example.org

SELECT hex(inet6_aton('1.2.3.4')), inet6_ntoa(inet6_aton('2001:db8::1')), inet6_aton('x'), inet6_ntoa('short'), inet6_ntoa(ipv6_string_to_num_or_default('x')), is_ipv4_mapped(inet6_aton('1.2.3.4')), is_ipv4_compat(inet6_aton('::1.2.3.4'));
--> 00000000000000000000FFFF01020304	2001:db8::1	NULL	NULL	::	1	1
SELECT cut_ipv6(to_ipv6('2001:db8::ff:1234'), 2, 0), cut_ipv6(to_ipv6('::ffff:1.2.3.4'), 8, 1), ipv4_cidr_to_range(to_ipv4('10.1.2.3'), 16).max, ipv6_cidr_to_range('2001:db8::1', 32).min, ipv6_from_uint128_string_or_null('258');
--> 2001:db8::ff:0	::ffff:1.2.3.0	10.1.255.255	2001:db8::	::102

SELECT json_search('{"a":["xy","z"],"b c":"xz"}', 'all', 'x%'), json_search('["A","a"]', 'one', 'a'), json_search('[1]', 'all', '1'), json_hash('{"a":1,"b":[2.5]}') = json_hash('{"b":[2.5],"a":1}'), json_hash('[1,2]') = json_hash('[2,1]');
--> ["$.a[0]","$.\\"b c\\""]	"$[1]"	NULL	1	0
SELECT lower(nullable('ΟΔΟΣ')), upper(nullable('ﬁnß')), upper(nullable('añb')), CAST(nullable(true) AS JSON), to_json(CAST(2e23 AS DOUBLE));
--> οδος	FINSS	AÑB	true	2e+23
