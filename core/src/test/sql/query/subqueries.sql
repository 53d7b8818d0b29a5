CREATE TABLE staff (id INT NOT NULL, name VARCHAR(10), team INT, pay DECIMAL(8,2));
INSERT INTO staff VALUES (1, 'ann', 10, 100), (2, 'bo', 10, 200), (3, 'cy', 20, 200), (4, 'di', NULL, NULL);
CREATE TABLE teams (team INT, title VARCHAR(10));
INSERT INTO teams VALUES (10, 'red'), (20, 'blue'), (30, 'green');
SELECT name FROM staff WHERE pay = (SELECT max(pay) FROM staff) ORDER BY id;
--> bo
--> cy
SELECT title, (SELECT count(*) FROM staff s WHERE s.team = t.team), (SELECT sum(pay) FROM staff s WHERE s.team = t.team) FROM teams t ORDER BY team;
--> red	2	300.00
--> blue	1	200.00
--> green	0	NULL
SELECT name FROM staff s WHERE pay > (SELECT avg(pay) FROM staff o WHERE o.team = s.team);
--> bo
SELECT title FROM teams t WHERE NOT EXISTS (SELECT * FROM staff WHERE team = t.team);
--> green
SELECT title, (SELECT name FROM staff s WHERE s.team = t.team ORDER BY pay DESC LIMIT 1) FROM teams t ORDER BY team;
--> red	bo
--> blue	cy
--> green	NULL
-- A NULL in the list makes NOT IN unknown.
SELECT count(*) FROM teams WHERE team NOT IN (SELECT team FROM staff);
--> 0
SELECT team IN (SELECT team FROM staff), team IN (SELECT team FROM staff WHERE false) FROM teams ORDER BY team;
--> 1	0
--> 1	0
--> NULL	0
SELECT '10' IN (SELECT team FROM teams), 10.5 IN (SELECT team FROM teams);
--> 1	0
SELECT name FROM staff WHERE (team, pay) IN (SELECT team, min(pay) FROM staff GROUP BY team) ORDER BY id;
--> ann
--> cy
SELECT 30 >= ALL (SELECT team FROM teams), 30 > ALL (SELECT team FROM teams), 11 > ANY (SELECT team FROM teams), 1 > ALL (SELECT 1 WHERE false);
--> 1	0	1	1
SELECT title FROM teams t WHERE EXISTS (SELECT 1 FROM staff s WHERE EXISTS (SELECT 1 WHERE s.team = t.team AND s.id = 3));
--> blue
SELECT team, (SELECT title FROM teams t WHERE t.team = s.team), count(*) FROM staff s GROUP BY team ORDER BY team;
--> NULL	NULL	1
--> 10	red	2
--> 20	blue	1
SELECT (SELECT title FROM teams t WHERE t.team = s.id) FROM staff s GROUP BY team;
--! Column 'id' is neither in GROUP BY
SELECT (SELECT id FROM staff);
--! more than 1 row
SELECT (SELECT id, name FROM staff);
--! gives 2 columns
SELECT (1, 2) = (1, 2), (1, NULL) = (1, 2), (1, NULL) = (2, 2), (1, 2) < (1, 3), (2, 0) <= (1, 9), (1, 2) IN ((3, 4), (1, 2)), (1, 2) <> (1, 3);
--> 1	NULL	0	1	0	1	1
SELECT (1, 2) = (1, 2, 3);
--! same length
WITH paid AS (SELECT team, sum(pay) AS total FROM staff GROUP BY team), best (amount) AS (SELECT max(total) FROM paid)
SELECT team FROM paid, best WHERE total = amount;
--> 10
-- A common table hides a table only after its own definition.
WITH staff AS (SELECT id + 10 AS id FROM staff), unused AS (SELECT 1) SELECT min(id) FROM staff;
--> 11
WITH draw AS (SELECT random() AS x) SELECT count(*) FROM draw a JOIN draw b ON a.x = b.x;
--> 1
WITH a AS (SELECT id FROM staff) SELECT (WITH b AS (SELECT id FROM a WHERE id < 3) SELECT count(*) FROM b x, b y), count(*) FROM a;
--> 4	4
WITH a AS (SELECT 1), a AS (SELECT 2) SELECT 1;
--! twice
SELECT * FROM (SELECT 1, 2) t (a);
--! 2 columns but 1 column names

-- A NULL among the values for one outer row says nothing of the others. Merging a SUM may fail, as other steps of a subquery may.
CREATE TABLE asked (k INT, x INT);
INSERT INTO asked VALUES (1, 5), (1, 6), (1, NULL), (2, 3), (2, NULL), (3, 5);
CREATE TABLE totals (k INT, part INT, y INT SUM) AGGREGATE KEY (k, part);
INSERT INTO totals VALUES (1, 1, 2), (1, 2, 7), (3, 1, NULL);
INSERT INTO totals VALUES (1, 1, 3);
SELECT k, x, x IN (SELECT y FROM totals t WHERE t.k = a.k) FROM asked a ORDER BY k, x;
--> 1	NULL	NULL
--> 1	5	1
--> 1	6	0
--> 2	NULL	0
--> 2	3	0
--> 3	5	NULL
SELECT k, x FROM asked a WHERE x NOT IN (SELECT y FROM totals t WHERE t.k = a.k) ORDER BY k, x;
--> 1	6
--> 2	NULL
--> 2	3
SELECT k, x FROM asked a WHERE (k, x) IN (SELECT part, y FROM totals t WHERE t.k = a.k);
--> 1	5
