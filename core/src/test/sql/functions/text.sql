SELECT length('añb'), char_length('añb'), bit_length('ñ'), ascii('a'), ascii(''), ascii('ñ'), strcmp('a', 'b'), strcmp('a', 'a'), strcmp('b', NULL);
--> 4	3	16	97	0	195	-1	0	NULL
SELECT substring('añbcd', 2, 2), substr('abcd', 3), substring('abcd', -3, 2), substring('abcd', 0, 2), substring('abcd', -5, 3), substring('abcd', 2, -1), mid('abcd', 9), substring('abcd', 0, NULL);
--> ñb	cd	bc					NULL
SELECT left('añb', 2), left(nullable('abc'), -1), right('añb', 2), right('abcd', -2), right('abc', 9), right('abc', 0), elt(2, 'a', 'b'), elt(-1, 'a'), elt(3, 'a');
--> añ		ñb	bcd	abc		b	NULL	NULL
SELECT split_part('a,b,c', ',', 2), split_part('a,b,c', ',', -1), split_part('a,b', ',', 3), split_part('a,b', ',', 0), split_part('a', ',', 1), split_part('a', '', 1), split_part('a,', ',', 2), 1;
--> b	c	NULL	NULL	NULL			1
SELECT substring_index('a.b.c', '.', 2), substring_index('a.b.c', '.', -2), substring_index('a.b.c', '.', 9), substring_index('a.b', '.', 0), substring_index('a--b', '--', -1);
--> a.b	b.c	a.b.c		b
SELECT concat('a', 1, 2.50), concat(nullable('a'), NULL), concat_ws('-', 'a', NULL, 'b'), concat_ws(NULL, 'a'), repeat('ab', 2), repeat('a', -1), length(space(3));
--> a12.50	NULL	a-b	NULL	abab		3
SELECT lpad('ñ', 4, 'xy'), rpad('a', 4, 'xy'), lpad('abc', 2, ''), lpad('a', 2, ''), rpad('a', -1, 'x'), append_trailing_char_if_absent('a', '/'), append_trailing_char_if_absent('a/', '/'), append_trailing_char_if_absent('a', '//');
--> xyxñ	axyx	ab		NULL	a/	a/	NULL
SELECT overlay('abcd', 2, 2, 'X'), overlay('abcd', 5, 1, 'X'), overlay('abcd', 2, -1, 'X'), overlay('abcd', 0, 1, NULL);
--> aXd	abcd	aX	NULL
SELECT lower('ÀB'), upper('straße'), initcap('hELLO wORLD,2nd'), reverse(nullable('abc')), reverse(nullable('añ😀'));
--> àb	STRASSE	Hello World,2nd	cba	😀ña
SELECT concat('[', trim('  a '), ltrim(' b '), rtrim(' c '), ']'), length(trim('\ta')), trim('ababcba', 'ab'), rtrim(nullable('xaxx'), 'x'), ltrim('aa', ''), trim_in('ababcba', 'ab'), ltrim_in('abc', 'ba'), rtrim_in('a  ');
--> [ab  c]	2	cba	xa	aa	c	c	a

SELECT starts_with('abc', 'ab'), ends_with('abc', ''), instr('añb', 'b'), locate('x', 'abc'), position('b' IN 'abc'), locate('a', 'aña', 2), locate('a', 'a', 0), locate('', 'ab', 3), locate('a', NULL, 0);
--> 1	1	3	0	2	3	0	0	NULL
SELECT find_in_set('b', 'a,b'), find_in_set('a,b', 'a,b'), find_in_set(NULL, 'a'), field(2, 1, 2), field(NULL, NULL), field('x', 'a'), count_substrings('aaaaa', 'aa'), count_substrings('a', '');
--> 2	0	NULL	2	0	0	2	0
SELECT replace('abab', 'a', 'xx'), replace('ab', '', 'x'), translate('abc', 'ab', 'x');
--> xxbxxb	ab	xc
SELECT 'abc' REGEXP '^a.c$', 'a\nc' REGEXP 'a.c', 'abc' NOT REGEXP 'B', regexp_count('a1b22', '[0-9]*'), regexp_replace('a1b2', '([0-9])', '<\\1>'), regexp_replace_one('a1b2', '[0-9]', '');
--> 1	1	1	2	a<1>b<2>	ab2
SELECT regexp_extract('ab12', '([a-z]+)([0-9]+)', 2), regexp_extract('ab', '(x)', 1), regexp_extract('ab', '(a)(b)', nullable(2)), regexp_extract('ab', '(a)', 2), regexp_extract_or_null('ab', '(x)', 1), regexp_extract_or_null('ab', '(b)', 0);
--> 12		b		NULL	b
SELECT 'a' REGEXP '(';
--! a ( is never closed

SELECT hex(255), hex(-1), hex('añ'), unhex('61C3B1'), unhex('6'), unhex_null('zz'), bin(5), conv('ff', 16, 10), conv(-1, 10, 16), conv('-1', 10, -2), conv('12z', 10, 10), conv('1', 1, 10);
--> FF	FFFFFFFFFFFFFFFF	61C3B1	añ		NULL	101	255	FFFFFFFFFFFFFFFF	-1	12	NULL
SELECT unhex(nullable('FF'));
--! not UTF-8
SELECT to_base64('añ'), from_base64('YcOx'), from_base64('!!!!'), url_encode('a b&ñ'), url_decode('a+b%26%C3%B1'), crc32('123456789'), length(uuid()), uuid() = uuid();
--> YcOx	añ	NULL	a+b%26%C3%B1	a b&ñ	3421780262	36	0
SELECT md5('abc'), md5sum('a', 'bc'), sha1('abc'), left(sha2(nullable('abc'), 256), 16), left(sha2(nullable('abc'), 224), 16), left(sha2('abc', 512), 16);
--> 900150983cd24fb0d6963f7d28e17f72	900150983cd24fb0d6963f7d28e17f72	a9993e364706816aba3e25717850c26c9cd0d89d	ba7816bf8f01cfea	23097d223405d822	ddaf35a193617aba
SELECT sha2('abc', 1);
--! 224, 256, 384 or 512

SELECT inet_ntoa(3232235777), inet_ntoa(-1), inet_aton('192.168.1.1'), inet_aton('x'), ipv4_string_to_num('0.0.1.0'), ipv4_string_to_num_or_default('x'), to_ipv4('1.2.3.4'), to_ipv4_or_null('::1'), to_ipv4_or_default('x');
--> 192.168.1.1	NULL	3232235777	NULL	256	0	1.2.3.4	NULL	0.0.0.0
SELECT to_ipv6('2001:DB8:0:0:0:0:0:1'), to_ipv6_or_null('x'), to_ipv6_or_default('x'), ipv4_to_ipv6(to_ipv4('1.2.3.4')), is_ipv4('1.2.3'), is_ipv6('::1'),
  is_ip_address_in_range('10.1.2.3', '10.0.0.0/8'), is_ip_address_in_range('11.0.0.0', '10.0.0.0/8'), is_ip_address_in_range('::1', '0.0.0.0/0');
--> 2001:db8::1	NULL	::	::ffff:1.2.3.4	0	1	1	0	0
SELECT to_ipv4('x');
--! Invalid IPv4 value 'x'

-- Counted from the end, an overlapping separator is sought from the end.
SELECT split_part(nullable('a---b'), '--', -1), split_part(nullable('a---b'), '--', -2), split_part(nullable('a---b'), '--', 2), split_part('a---b', '--', -3), count_substrings('abab', 'ab', 2);
--> b	a-	-b	NULL	1
