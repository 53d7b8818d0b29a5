-- Alias functions.
CREATE DATABASE shop;
USE shop;
CREATE ALIAS FUNCTION id_masking(BIGINT) WITH PARAMETER(id) AS concat(left(id, 3), '****', right(id, 4));
CREATE ALIAS FUNCTION twice(INT) WITH PARAMETER(n) AS n + n;
CREATE ALIAS FUNCTION twice(STRING) WITH PARAMETER(s) AS concat(s, s);
CREATE GLOBAL ALIAS FUNCTION nothing(DOUBLE) WITH PARAMETER(x) AS x - x;
CREATE ALIAS FUNCTION four(INT) WITH PARAMETER(n) AS twice(twice(n));
SELECT id_masking(13812345678), TWICE(2), twice('ab'), four(1), nothing(rand()), twice(NULL);
--> 138****5678	4	abab	4	0	NULL
SELECT twice(number + 1), twice(count(*)) FROM numbers('number' = '2') GROUP BY twice(number + 1) ORDER BY 1;
--> 2	2
--> 4	2
SELECT array_map(x -> twice(x), [1, 2]);
--> [2, 4]
CREATE VIEW doubled AS SELECT four(2) AS n;
USE `default`;
SELECT shop.four(1), n, nothing(1) FROM shop.doubled;
--> 4	8	0
SELECT four(1);
--! Unknown function 'four'
USE shop;
SHOW FUNCTIONS;
--> four
--> id_masking
--> twice
SHOW GLOBAL FUNCTIONS;
--> nothing
SHOW FULL FUNCTIONS IN shop LIKE 'twice';
--> twice(int)	NULL	Alias	NULL	n + n
--> twice(text)	NULL	Alias	NULL	concat(s, s)
SHOW BUILTIN FUNCTIONS LIKE 'coalesc%';
--> coalesce
SHOW CREATE FUNCTION twice(INT);
--> twice(int)	CREATE ALIAS FUNCTION `twice`(int) WITH PARAMETER (`n`) AS n + n
SELECT FUNC_NAME FROM sys.FUNCS ORDER BY 1 LIMIT 2;
--> four
--> id_masking

SELECT twice(1, 2);
--! Cannot apply twice to 2 arguments
SELECT twice(twice(twice(twice(twice(twice(twice(twice(twice(twice(twice(twice(twice(twice(twice(number))))))))))))))) FROM numbers('number' = '1');
--! expands to more than
CREATE ALIAS FUNCTION twice(INT) WITH PARAMETER(n) AS n;
--! already exists
CREATE ALIAS FUNCTION IF NOT EXISTS twice(INT) WITH PARAMETER(n) AS n;
CREATE ALIAS FUNCTION abs(INT) WITH PARAMETER(n) AS n;
--! built-in
CREATE ALIAS FUNCTION f(INT) WITH PARAMETER(n) AS m;
--! Unknown column 'm'
CREATE ALIAS FUNCTION f(INT) WITH PARAMETER(n) AS sum(n);
--! cannot stand in an alias function
CREATE ALIAS FUNCTION f(INT) WITH PARAMETER(n) AS (SELECT 1);
--! A subquery or a variable in an alias function
CREATE ALIAS FUNCTION f(INT, INT) WITH PARAMETER(n) AS n;
--! do not match
CREATE FUNCTION f(INT) RETURNS INT PROPERTIES ('type' = 'JAVA_UDF');
--! CREATE FUNCTION is not supported

-- Functions that come to call each other end with an error.
DROP FUNCTION twice(INT);
CREATE ALIAS FUNCTION twice(INT) WITH PARAMETER(n) AS four(n);
SELECT four(1);
--! lies under more than 64
DROP FUNCTION twice;
DROP FUNCTION twice(INT);
--! There is no alias function twice(int)
DROP FUNCTION IF EXISTS twice(INT);
DROP GLOBAL FUNCTION nothing(DOUBLE);
SELECT nothing(1);
--! Unknown function

-- Calls that the binder expands are listed too.
SHOW BUILTIN FUNCTIONS LIKE 'grouping%';
--> grouping
--> grouping_id
SHOW BUILTIN FUNCTIONS LIKE 'array_map';
--> array_map
