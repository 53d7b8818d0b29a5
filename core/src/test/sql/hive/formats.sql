-- Every type reads back from every format.
CREATE TABLE in_parquet (b BOOLEAN, t TINYINT, n BIGINT, f FLOAT, d DOUBLE, m DECIMAL(20,3), s STRING, c CHAR(3), day DATE, at DATETIME(6), a ARRAY<STRING>, kv MAP<STRING,ARRAY<INT>>, r STRUCT<x:INT,y:DATETIME(6)>, p INT) ENGINE = hive PARTITION BY LIST (p) () PROPERTIES ('file_format' = 'parquet');
INSERT INTO in_parquet SELECT true, -128, 9223372036854775807, 1.1, 0.1, 12345678901234567.891, 'a,"b"\nc\\N', 'é', '2024-02-29', '2024-02-29 01:02:03.000004', ['x,y', NULL, ''], map('k', [1, NULL]), named_struct('x', 1, 'y', '2024-01-01 00:00:00'), 1;
INSERT INTO in_parquet (p) VALUES (2);
SELECT b, t, n, f, d, m, s = 'a,"b"\nc\\N', c, day, at, a, kv, r FROM in_parquet ORDER BY p;
--> 1	-128	9223372036854775807	1.1	0.1	12345678901234567.891	1	é	2024-02-29	2024-02-29 01:02:03.000004	["x,y", null, ""]	{"k":[1, null]}	{"x":1, "y":"2024-01-01 00:00:00.000000"}
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

CREATE TABLE in_text (b BOOLEAN, t TINYINT, n BIGINT, f FLOAT, d DOUBLE, m DECIMAL(20,3), s STRING, c CHAR(3), day DATE, at DATETIME(6), a ARRAY<STRING>, kv MAP<STRING,ARRAY<INT>>, r STRUCT<x:INT,y:DATETIME(6)>, p INT) ENGINE = hive PARTITION BY LIST (p) () PROPERTIES ('file_format' = 'text', 'escape.delim' = '\\', 'serialization.escape.crlf' = 'true', 'field.delim' = ',', 'compression' = 'gzip', 'skip.header.line.count' = '1');
INSERT INTO in_text SELECT true, -128, 9223372036854775807, 1.1, 0.1, 12345678901234567.891, 'a,"b"\nc\\N', 'é', '2024-02-29', '2024-02-29 01:02:03.000004', ['x,y', NULL, ''], map('k', [1, NULL]), named_struct('x', 1, 'y', '2024-01-01 00:00:00'), 1;
INSERT INTO in_text (p) VALUES (2);
SELECT b, t, n, f, d, m, s = 'a,"b"\nc\\N', c, day, at, a, kv, r FROM in_text ORDER BY p;
--> 1	-128	9223372036854775807	1.1	0.1	12345678901234567.891	1	é	2024-02-29	2024-02-29 01:02:03.000004	["x,y", null, ""]	{"k":[1, null]}	{"x":1, "y":"2024-01-01 00:00:00.000000"}
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

CREATE TABLE in_json (b BOOLEAN, t TINYINT, n BIGINT, f FLOAT, d DOUBLE, m DECIMAL(20,3), s STRING, c CHAR(3), day DATE, at DATETIME(6), a ARRAY<STRING>, kv MAP<STRING,ARRAY<INT>>, r STRUCT<x:INT,y:DATETIME(6)>, p INT) ENGINE = hive PARTITION BY LIST (p) () PROPERTIES ('file_format' = 'json');
INSERT INTO in_json SELECT true, -128, 9223372036854775807, 1.1, 0.1, 12345678901234567.891, 'a,"b"\nc\\N', 'é', '2024-02-29', '2024-02-29 01:02:03.000004', ['x,y', NULL, ''], map('k', [1, NULL]), named_struct('x', 1, 'y', '2024-01-01 00:00:00'), 1;
INSERT INTO in_json (p) VALUES (2);
INSERT INTO in_json (kv, p) SELECT map(CAST(NULL AS STRING), [1]), 3;
--! cannot have NULL as a key
SELECT b, t, n, f, d, m, s = 'a,"b"\nc\\N', c, day, at, a, kv, r FROM in_json ORDER BY p;
--> 1	-128	9223372036854775807	1.1	0.1	12345678901234567.891	1	é	2024-02-29	2024-02-29 01:02:03.000004	["x,y", null, ""]	{"k":[1, null]}	{"x":1, "y":"2024-01-01 00:00:00.000000"}
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

CREATE TABLE in_csv (n INT, s STRING) ENGINE = hive PROPERTIES ('file_format' = 'csv');
INSERT INTO in_csv VALUES (NULL, 'a,"b"\\'), (2, '');
SELECT n, s = 'a,"b"\\', length(s) FROM in_csv ORDER BY 1;
--> NULL	1	6
--> 2	0	0
INSERT OVERWRITE TABLE in_csv SELECT * FROM in_csv WHERE false;
SELECT count(*) FROM in_csv;
--> 0

-- What a format cannot hold is refused, not changed.
INSERT INTO in_csv VALUES (1, NULL);
--! is NULL, which the table's text format cannot hold
CREATE TABLE bare (s STRING, a ARRAY<STRING>) ENGINE = hive PROPERTIES ('file_format' = 'text', 'field.delim' = '|');
INSERT INTO bare (s) VALUES ('a|b');
--! has a delimiter
INSERT INTO bare (s) VALUES ('\\N');
--! looks like NULL
INSERT INTO bare (a) VALUES (['']);
--! empty collection
