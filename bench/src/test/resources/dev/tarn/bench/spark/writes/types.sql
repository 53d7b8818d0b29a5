CREATE TABLE texts (id INT, bool STRING, tiny STRING, small STRING, whole STRING, big STRING, large STRING, d9 STRING, d18 STRING, d38 STRING,
  d76 STRING, single STRING, twice STRING, day STRING, moment STRING, zoned STRING, fixed STRING, varying STRING, v4 STRING, v6 STRING,
  document STRING, list STRING, pairs STRING, members STRING) DUPLICATE KEY(id) DISTRIBUTED BY HASH(id) BUCKETS 1;
INSERT INTO texts VALUES
  (1, 'true', '-128', '-32768', '-2147483648', '-9223372036854775808', '-170141183460469231731687303715884105728', '-9999999.99', '-0.000001',
   '-9999999999999999999999999999.9999999999', '-1234567890123456789012345678901234567890.5', '-Infinity', 'NaN', '0000-01-01',
   '1582-10-10 01:02:03.000007', '1969-12-31 23:59:59.999', '', 'a\0b', '0.0.0.0', '::1', '{"a": [1, null]}',
   '[170141183460469231731687303715884105727, null]', '{"k": [0.5], null: null}', '{"a": "x", "b": [{"c": "::2"}]}'),
  (2, 'false', '127', '32767', '2147483647', '9223372036854775807', '170141183460469231731687303715884105727', '0.01', '999999999999.999999',
   '0.0000000001', '99', '1.4e-45', '-0.0', '9999-12-31', '9999-12-31 23:59:59.999999', '2025-06-01 12:00:00', 'é', '🏿', '255.255.255.255',
   '2001:db8::ff00:42:8329', '"1"', '[]', '{}', '{"a": null, "b": []}'),
  (3, '1', '0', '0', '0', '0', '9', '0', '0', '0', '100', '0.1', '1e300', '2024-02-29', '2024-02-29 00:00:00', '2024-02-29 00:00:00', 'ab', 'a', '10.0.0.1',
   '::ffff:1.2.3.4', '12.5', '[10, 9]', '{"": []}', '{"a": "", "b": null}'),
  (4, '0', '-1', '-1', '-1', '-1', '10', '-0.01', '1', '-1', '-2', '3.4028235e38', '0.30000000000000004', '1970-01-01', '1969-12-31 23:59:59.5',
   '2000-01-01 00:00:00', 'z', 'ﬀ', '9.0.0.1', 'ffff::', 'null', NULL, NULL, NULL);
INSERT INTO texts (id) VALUES (5);
SET time_zone = 'Asia/Kolkata';
SET enable_decimal256 = true;
CREATE TABLE typed (id INT, bool BOOLEAN, tiny TINYINT, small SMALLINT, whole INT, big BIGINT, large LARGEINT, d9 DECIMAL(9,2), d18 DECIMAL(18,6),
  d38 DECIMAL(38,10), d76 DECIMAL(76,1), single FLOAT, twice DOUBLE, day DATE, moment DATETIME(6), zoned TIMESTAMPTZ(3), fixed CHAR(4),
  varying VARCHAR(9), v4 IPV4, v6 IPV6, document JSON, list ARRAY<LARGEINT>, pairs MAP<STRING,ARRAY<DOUBLE>>,
  members STRUCT<a:STRING,b:ARRAY<STRUCT<c:IPV6>>>) DUPLICATE KEY(id) DISTRIBUTED BY HASH(id) BUCKETS 3
  ROLLUP (by_large (large, d76, id, list, pairs, members, v4, v6, zoned, tiny) DUPLICATE KEY(large, d76));
INSERT INTO typed SELECT * FROM texts;
-- Spark reads its own files through the Iceberg view, and sorts and hashes every type of key.
CREATE TABLE copied AS SELECT * FROM typed;
CREATE TABLE keyed (large LARGEINT, d76 DECIMAL(76,1), bool BOOLEAN, tiny TINYINT, small SMALLINT, whole INT, big BIGINT, d9 DECIMAL(9,2),
  d18 DECIMAL(18,6), d38 DECIMAL(38,10), day DATE, moment DATETIME(6), zoned TIMESTAMPTZ(3), fixed CHAR(4), v4 IPV4, v6 IPV6, varying VARCHAR(9), id INT)
  UNIQUE KEY(large, d76, bool, tiny, small, whole, big, d9, d18, d38, day, moment, zoned, fixed, v4, v6, varying)
  DISTRIBUTED BY HASH(large, d76, bool, tiny, small, whole, big, d9, d18, d38, day, moment, zoned, fixed, v4, v6, varying) BUCKETS 97
  PROPERTIES ("compression" = "zstd");
INSERT INTO keyed SELECT large, d76, bool, tiny, small, whole, big, d9, d18, d38, day, moment, zoned, fixed, v4, v6, varying, id FROM typed;
CREATE TABLE by_text (varying VARCHAR(9), id INT) DUPLICATE KEY(varying) DISTRIBUTED BY RANDOM BUCKETS 1 PROPERTIES ("compression" = "zlib");
INSERT INTO by_text SELECT varying, id FROM typed;
