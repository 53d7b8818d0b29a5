CREATE TABLE readings (id INT, raw VARCHAR(30), level DECIMAL(6, 2));
INSERT INTO readings VALUES (1, '12', 99.99), (2, '2.5', 1234.50), (3, NULL, NULL);

SELECT max(CAST(level AS TINYINT)) FROM readings;
--> 99

SET enable_strict_cast = true;
SELECT max(CAST(level AS TINYINT)) FROM readings;
--! out of range
SELECT CAST(raw AS INT), CAST(level AS DECIMAL(4, 1)) FROM readings WHERE id <> 2 ORDER BY id;
--> 12	100.0
--> NULL	NULL
SELECT CAST(raw AS INT) FROM readings;
--! '2.5' is not a valid int
SELECT CAST(level AS TINYINT) FROM readings;
--! The value 1234.50 is out of range for tinyint
SELECT TRY_CAST(level AS TINYINT) FROM readings WHERE id = 2;
--> NULL
SELECT CAST('[1, "two"]' AS ARRAY<INT>);
--! is not a valid array<int>
SELECT CAST('{' AS JSON);
--! is not a valid json
SELECT CAST('2025.03.01' AS DATE);
--! is not a valid date
SELECT CAST(CAST('null' AS JSON) AS INT), if(id = 1, 0, CAST('x' AS INT)) FROM readings WHERE id = 1;
--> NULL	0

-- Casts that are only implied are strict too.
SELECT year(raw) FROM readings;
--! is not a valid date
SELECT id FROM readings WHERE id = 'one';
--! 'one' is not a valid
SELECT concat(raw, 'x') * 2 FROM readings;
--! is not a valid double
