-- Decoded bytes reach a function of bytes whole, and become text only if they are UTF-8.
SELECT hex(unhex('00ff')), length(from_base64('/+8=')), to_base64(unhex(nullable('ffef'))), md5(unhex('ff')), hex(from_base64(nullable('/+8=')));
--> 00FF	2	/+8=	00594fd4f42ba43fc1ca0427a0576295	FFEF
SELECT concat(unhex('ff'), 'a');
--! not UTF-8
SELECT from_base64(nullable('/+8='));
--! not UTF-8
SELECT from_base64(nullable('YQ=')), from_base64(nullable('Y=Q=')), from_base64(nullable('YQ==')), unhex(nullable('6')), unhex_null(nullable('zz')), unhex(nullable(NULL));
--> NULL	NULL	a		NULL	NULL
SELECT from_binary(to_binary('aB01')), to_binary('abc'), to_binary(''), to_base64_binary(from_base64_binary('/+8=')), length(to_binary('0001'));
--> AB01	NULL	NULL	/+8=	2
SELECT hex(sub_binary(to_binary('010203'), 2)), hex(sub_binary(to_binary('010203'), -2, 1)), hex(sub_binary(to_binary('010203'), 0)), hex(sub_binary(to_binary('010203'), 4));
--> 0203	02		

-- Ciphertext must not be cut down to what is valid in a column of text.
CREATE TABLE notes (id INT, body STRING);
INSERT INTO notes VALUES (1, aes_encrypt('note', 'k'));
--! not UTF-8
INSERT INTO notes VALUES (1, to_base64(aes_encrypt('note', 'k'))), (2, hex(compress(repeat('ab', 50))));
SELECT aes_decrypt(from_base64(body), 'k') FROM notes WHERE id = 1;
--> note
SELECT left(body, 12), uncompress(unhex(body)) = repeat('ab', 50) FROM notes WHERE id = 2;
--> 64000000789C	1
SELECT length(compress('')), uncompress(''), uncompress('abc'), uncompress('not compressed'), uncompress(unhex('ffffff7f789c'));
--> 0		NULL	NULL	NULL

-- The expected values are OpenSSL's.
SET @s = 'The quick brown fox jumps';
SELECT to_base64(aes_encrypt(@s, 'k')), to_base64(aes_encrypt(@s, 'k', 'iv', 'aes_128_cbc'));
--> qviUo5cQKMYhka6Q3k8mnNnNNHSDdlfJ0tD213mD/jw=	H9mA/+IDnCk3deKEES95YdSIptKJ3byEAc3dMPnQuq8=
SELECT mode, to_base64(aes_encrypt(@s, 'k', 'iv', concat('AES_128_', mode))) FROM (SELECT 1) t LATERAL VIEW explode_split('CFB,CFB1,CFB8,CTR,OFB', ',') m AS mode ORDER BY 1;
--> CFB	6+ciriZZV/kIKpjrkOcviaxuRSEgG/VYig==
--> CFB1	uAAdlks+UUN3qgUlQqWiUG+jre5CvxjT/A==
--> CFB8	62Xyi1D8rohPmVs0vIR4SC4vfge985/R+w==
--> CTR	6+ciriZZV/kIKpjrkOcvifN8j+LtHVSRHg==
--> OFB	6+ciriZZV/kIKpjrkOcviX6q8tZCaxkTpA==
SELECT mode, to_base64(sm4_encrypt(@s, 'k', 'iv', concat('SM4_128_', mode))) FROM (SELECT 1) t LATERAL VIEW explode_split('CBC,CFB128,CTR,ECB', ',') m AS mode ORDER BY 1;
--> CBC	SBxIaQT56CTuoprtGNmPtq2wCGSYH5jWm0QG4sczlkY=
--> CFB128	AaV/dYTh/oBcdPdQ9zPXh6ay9+w3X0kkkw==
--> CTR	AaV/dYTh/oBcdPdQ9zPXhz+Z2LQVpvOyNw==
--> ECB	HWNCFgVBlLJ1b9clS7FiEeS2XjDhJuYslOSQdimKFxo=
SELECT count(*) FROM (SELECT 1) t LATERAL VIEW explode_split('128_ECB,192_CBC,256_CFB,256_CFB1,192_CFB8,128_CTR,256_OFB,256_GCM', ',') m AS mode
WHERE aes_decrypt(aes_encrypt(@s, @s, 'v', concat('AES_', mode)), @s, 'v', concat('AES_', mode)) = @s;
--> 8
SELECT sm4_decrypt(sm4_encrypt('añb', 'k'), 'k'), aes_decrypt(aes_encrypt('', 'k'), 'k'), aes_decrypt(aes_encrypt('a', 'k'), 'other'), aes_decrypt('short', 'k'), aes_encrypt(NULL, 'k');
--> añb		NULL	NULL	NULL
SELECT aes_decrypt(aes_encrypt('a', 'k', 'v', 'AES_128_GCM', 'head'), 'k', '', 'AES_128_GCM', 'head'), aes_decrypt(aes_encrypt('a', 'k', 'v', 'AES_128_GCM', 'head'), 'k', '', 'AES_128_GCM', 'changed');
--> a	NULL
SELECT aes_encrypt('a', 'k', 'v', 'AES_128_CBC', 'head');
--! needs a GCM mode
SET block_encryption_mode = 'AES_128_CBC';
SELECT to_base64(aes_encrypt(@s, 'k', 'iv'));
--> H9mA/+IDnCk3deKEES95YdSIptKJ3byEAc3dMPnQuq8=
SELECT sm4_encrypt(@s, 'k');
--! block_encryption_mode in its place) is 'AES_128_CBC'

-- Digests and hashes, by their standards' own examples where there are some.
SELECT sm3('abc'), sm3sum(repeat('ab', 30), repeat('ab', 30));
--> 66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0	a27022913b148721c25624201658f753ee8fb792f3843268ce8268884a48fc91
SELECT hex(xxhash_32('')), hex(xxhash_64('')), hex(murmur_hash3_64_v2('The quick brown fox jumps over the lazy dog')), xxhash_64('a', 'b') = xxhash_64('ab'), xxhash_32('a', NULL);
--> 2CC5D05	2D06800538D394C2	E34BBC7BBC071B6C	0	NULL
SELECT password('password'), md5sum('a', to_binary('62')) = md5('ab');
--> *2470C0C06DEE42FD1618BB99005ADCA2EC9D1E19	1
SELECT sha2('a', id) FROM notes;
--! must be a constant

-- Identifiers
SELECT uuid_to_int('02010000-0000-0000-0000-000000000000'), uuid_to_int(repeat('F', 32)), uuid_to_int('02010000'), int_to_uuid(258), int_to_uuid(-2);
--> 258	-1	NULL	02010000-0000-0000-0000-000000000000	feffffff-ffff-ffff-ffff-ffffffffffff
SELECT is_uuid(uuid()), is_uuid(concat('{', uuid(), '}')), is_uuid(repeat('a', 32)), is_uuid(concat('{', repeat('a', 32), '}'));
--> 1	1	1	0
SELECT count(DISTINCT uuid_numeric()), count(DISTINCT random_bytes(8)), max(length(random_bytes(3))) FROM numbers("number" = "50");
--> 50	50	8
SELECT encode_as_smallint('a'), encode_as_int('ab') < encode_as_int('b'), decode_as_varchar(encode_as_bigint('añb')), decode_as_varchar(encode_as_largeint('fifteen letters')), encode_as_int('');
--> 12417	1	añb	fifteen letters	0
SELECT encode_as_int('four');
--! has 4 bytes

-- The counter wraps round, as OpenSSL's does.
SELECT hex(aes_encrypt(repeat('a', 40), 'k', unhex(repeat('ff', 16)), 'AES_128_CTR'));
--> DAD021885F07532F6A273026CA6F3CF4E5882182697533444F111D43A0DE265743D4EDD9C098A0FE
