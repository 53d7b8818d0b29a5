CREATE TABLE edges (source INT, target INT) DISTRIBUTED BY HASH(source) BUCKETS 4;
INSERT INTO edges VALUES (1, 2), (2, 3), (3, 1), (3, NULL), (7, 8);

-- The columns widen from the first row's TINYINT and one letter.
WITH RECURSIVE n (i, square, s) AS (SELECT 1, 1, 'a' UNION ALL SELECT i + 1, (i + 1) * (i + 1), concat(s, 'b') FROM n WHERE i < 50)
SELECT count(*), max(square), max(length(s)) FROM n;
--> 50	2500	50

-- UNION ends at a cycle, and counts NULL once.
WITH RECURSIVE reached (node) AS (SELECT 1 UNION SELECT 1 UNION SELECT target FROM edges JOIN reached ON source = node)
SELECT node FROM reached ORDER BY node;
--> NULL
--> 1
--> 2
--> 3

-- A condition on the result does not prune the rows that lead to it.
WITH RECURSIVE walk AS (SELECT source, target FROM edges WHERE source = 1 UNION SELECT e.source, e.target FROM walk w JOIN edges e ON e.source = w.target)
SELECT count(*), (SELECT count(*) FROM walk) FROM walk WHERE source = 3;
--> 2	4

WITH RECURSIVE plain AS (SELECT 1 a UNION ALL SELECT 2), again AS (SELECT a FROM plain UNION ALL SELECT a * 10 FROM again WHERE a < 10)
SELECT sum(a) FROM again;
--> 33

WITH RECURSIVE endless (i) AS (SELECT 1 UNION ALL SELECT i FROM endless) SELECT count(*) FROM endless;
--! still gives rows after 100 rounds
SET cte_max_recursion_depth = 3;
WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT max(i) FROM n;
--> 3
WITH RECURSIVE n (i) AS (SELECT 0 UNION SELECT i + 1 FROM n WHERE i < 4) SELECT max(i) FROM n;
--! cte_max_recursion_depth
WITH RECURSIVE n (i) AS (SELECT i FROM n UNION ALL SELECT 1) SELECT * FROM n;
--! only in the last part of a UNION
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i, i FROM n) SELECT * FROM n;
--! This part has 2 columns
