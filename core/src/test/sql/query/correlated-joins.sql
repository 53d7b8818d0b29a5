-- Deleted rows, and rows that the catalog holds, must not make the engine form the product of the joined tables.
SET query_timeout = 60;
CREATE TABLE a (k INT, v INT) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1;
CREATE TABLE b (k INT, v INT) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 1;
INSERT INTO a SELECT number, number % 2 FROM numbers('number' = '1000');
INSERT INTO b SELECT * FROM a;
INSERT INTO a VALUES (0, 5);
DELETE FROM b WHERE k = 1;
SELECT count(*) FROM a, b, a AS c, b AS d, a AS e
WHERE a.k = b.k AND b.k = c.k AND c.k = d.k AND d.k = e.k AND a.v = (SELECT max(v) FROM b AS other WHERE other.k = a.k);
--> 998
SELECT b.k, a.v FROM b LEFT JOIN (SELECT * FROM a WHERE v = 5) AS a ON a.k = b.k WHERE b.k < 3 ORDER BY 1;
--> 0	5
--> 2	NULL
