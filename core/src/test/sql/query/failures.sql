-- What the engine cannot compute is told in Tarn's words.
CREATE TABLE edges (id INT, big BIGINT, exact DECIMAL(38, 2), wide DECIMAL(50, 0), pattern VARCHAR(9));
INSERT INTO edges VALUES (1, 9223372036854775807, 9e35, 8, '(a'), (2, 4, 1, 8, 'a');
SELECT big + 2 FROM edges;
--! The result of 9223372036854775807 + 2 is out of range for bigint
SELECT exact + exact FROM edges;
--! it needs more than 38 digits
SELECT from_microsecond(big) FROM edges;
--! out of range. Dates run from 0000-01-01
SELECT 'a' REGEXP pattern FROM edges;
--! A regular expression is not valid: a ( is never closed
SELECT 1 FROM edges a WHERE (id + rand(), big) IN (SELECT id, big FROM edges b WHERE b.exact = a.exact);
--! IN with several columns, a window function or rand() among them, and a correlated subquery is not supported
SELECT lag(DISTINCT id) OVER () FROM edges;
--! lag does not take DISTINCT
SELECT sum(id) IGNORE NULLS OVER () FROM edges;
--! sum does not take IGNORE NULLS

-- Forms that the engine refuses as they stand.
SELECT count(*) OVER (PARTITION BY (SELECT rank() OVER (ORDER BY b.id) FROM edges b WHERE b.id = a.id)), count(*) OVER (PARTITION BY rand() < 2) FROM edges a;
--> 2	2
--> 2	2
SELECT CASE floor(rand()) WHEN (SELECT min(id) - 1 FROM edges) THEN (SELECT max(id) FROM edges) END;
--> 2
SELECT big / wide FROM edges WHERE id = 2;
--> 0.5000
SELECT rank() OVER (PARTITION BY DATE '2025-03-01' + INTERVAL id % 1 DAY ORDER BY DATE '2025-03-01' + INTERVAL id DAY) FROM edges ORDER BY id;
--> 1
--> 2
