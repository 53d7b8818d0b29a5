-- Without a key clause, up to three leading columns are the keys, and a VARCHAR is the last.
CREATE TABLE inferred (a INT, b VARCHAR(9) NOT NULL, c DATE, d DOUBLE DEFAULT "1.5", e CHAR, f STRING);
DESC inferred;
--> a	int	Yes	true	NULL	
--> b	varchar(9)	No	true	NULL	
--> c	date	Yes	false	NULL	NONE
--> d	double	Yes	false	1.5	NONE
--> e	char(1)	Yes	false	NULL	NONE
--> f	text	Yes	false	NULL	NONE
CREATE TABLE declared (a DATETIME(3) DEFAULT CURRENT_TIMESTAMP(3), b DECIMAL(10,2), c VARCHAR) DUPLICATE KEY(A)
PROPERTIES ("bloom_filter_columns" = "C");
DESC declared ALL;
--> declared	DUP_KEYS	a	datetime(3)	datetimev2(3)	Yes	true	CURRENT_TIMESTAMP(3)		true		
--> 		b	decimal(10,2)	decimalv3(10,2)	Yes	false	NULL	NONE	true		
--> 		c	varchar(65533)	varchar(65533)	Yes	false	NULL	NONE,BLOOM_FILTER	true		
CREATE TABLE t (x DOUBLE, y INT);
--! The first column 'x' cannot be a key
--! enable_duplicate_without_keys_by_default
CREATE TABLE keyless (x DOUBLE, y INT) PROPERTIES ("enable_duplicate_without_keys_by_default" = "true");
INSERT INTO keyless VALUES (2.5, 1), (0.5, 2);
SELECT y FROM keyless WHERE x < 1;
--> 2
CREATE TABLE t (x INT) DUPLICATE KEY(x) PROPERTIES ("enable_duplicate_without_keys_by_default" = "true");
--! the table has keys
CREATE TABLE t (a INT, b INT, v INT) DUPLICATE KEY(b, a);
--! ordered prefix of the schema: key 1 is 'b', but column 1 is 'a' (line 1, column 52)
CREATE TABLE t (amount INT) DUPLICATE KEY(amout);
--! Unknown column 'amout' in DUPLICATE KEY
--! Did you mean 'amount'?
CREATE TABLE t (a INT, b INT) DUPLICATE KEY(a, a);
--! Duplicate column 'a'
CREATE TABLE t (a INT, b FLOAT) DUPLICATE KEY(a, b);
--! Use DECIMAL instead
CREATE TABLE t (a STRING) DUPLICATE KEY(a);
--! Use VARCHAR instead
CREATE TABLE t (a INT, b INT KEY) DUPLICATE KEY(a);
--! is marked KEY
-- Names and types.
CREATE TABLE t (id INT, ID INT);
--! Duplicate column name 'ID'
CREATE TABLE t (a INT, __doris_x INT);
--! reserved
CREATE TABLE t (a INT, `b ` INT);
--! Incorrect column name
CREATE TABLE a2345678901234567890123456789012345678901234567890123456789012345 (a INT);
--! Incorrect table name
CREATE TABLE t (a INT, b TIME);
--! cannot have the type time
-- Defaults.
CREATE TABLE filled (
  k INT, n TINYINT NOT NULL DEFAULT -7, price DECIMAL(5,2) DEFAULT 1.5, ok BOOLEAN DEFAULT "true", s VARCHAR(4) DEFAULT "",
  since DATE DEFAULT "2025-03-01", today DATE DEFAULT CURRENT_DATE, seen DATETIME(6) DEFAULT CURRENT_TIMESTAMP,
  ratio DOUBLE DEFAULT PI, nothing INT DEFAULT NULL
);
INSERT INTO filled (k) VALUES (1);
SELECT n, price, ok, length(s), since, today = CAST(seen AS DATE), seen = CAST(seen AS DATETIME), round(ratio, 4), nothing FROM filled;
--> -7	1.50	1	0	2025-03-01	1	1	3.1416	NULL
CREATE TABLE t (a TINYINT DEFAULT "128");
--! "128" does not fit tinyint
CREATE TABLE t (a VARCHAR(3) DEFAULT "Köln");
--! does not fit varchar(3)
CREATE TABLE t (a DATE DEFAULT "2025-02-30");
--! does not fit date
CREATE TABLE t (a INT NOT NULL DEFAULT NULL);
--! null default
CREATE TABLE t (a DATE DEFAULT CURRENT_TIMESTAMP);
--! CURRENT_TIMESTAMP does not fit date
CREATE TABLE t (a DATETIME DEFAULT CURRENT_TIMESTAMP(3));
--! does not fit datetime
CREATE TABLE t (a INT DEFAULT PI);
--! PI does not fit int
-- The short key's override.
CREATE TABLE wide (a INT, b INT, c INT, d INT) DUPLICATE KEY(a, b, c, d) PROPERTIES ("short_key" = "4");
CREATE TABLE t (a INT, b INT) DUPLICATE KEY(a) PROPERTIES ("short_key" = "2");
--! more than the number of keys
CREATE TABLE t (a VARCHAR(5), b INT) DUPLICATE KEY(a, b) PROPERTIES ("short_key" = "2");
--! last column
-- No failed statement left a table.
SHOW TABLES;
--> declared
--> filled
--> inferred
--> keyless
--> wide

-- As in Doris, a length of 0 is one that is not stated.
CREATE TABLE unstated (k INT, a VARCHAR(0), b CHAR(0));
DESC unstated;
--~ varchar(65533)
--~ char(1)
