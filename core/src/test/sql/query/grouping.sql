CREATE TABLE staff (id INT NOT NULL, name VARCHAR(10), team INT, pay DECIMAL(8,2));
INSERT INTO staff VALUES (1, 'ann', 10, 100), (2, 'bo', 10, 200), (3, 'cy', 20, 200), (4, 'di', NULL, NULL);
CREATE TABLE teams (team INT, title VARCHAR(10));
INSERT INTO teams VALUES (10, 'red'), (20, 'blue'), (30, 'green');
SELECT team, count(*), count(pay), sum(pay) FROM staff GROUP BY team ORDER BY team DESC;
--> 20	1	1	200.00
--> 10	2	2	300.00
--> NULL	1	0	NULL
SELECT count(*), sum(pay), 7 FROM staff WHERE id > 9;
--> 0	NULL	7
SELECT count(*) FROM (SELECT 'x' AS tag FROM staff WHERE id > 9 GROUP BY tag) t;
--> 0
SELECT count(*) FROM (SELECT sum(pay) FROM staff) t;
--> 1
SELECT id % 2 AS odd, id % 2 + 1, max(name) FROM staff GROUP BY 1 HAVING odd = 1 AND count(*) > 1;
--> 1	2	cy
SELECT team FROM staff GROUP BY team ORDER BY count(*) DESC, min(id) DESC LIMIT 2;
--> 10
--> NULL
-- GROUP BY and aggregates mean the column, ORDER BY and HAVING the alias.
SELECT sum(pay) AS pay FROM staff GROUP BY team HAVING pay > 250 AND max(pay) = 200 ORDER BY pay;
--> 300.00
SELECT team * 0 AS team, count(*) FROM staff GROUP BY team HAVING team > 10;
--> 0	1
SELECT id + 1 AS next FROM staff HAVING next = 3;
--> 3
SELECT team, pay, count(*), grouping(pay), grouping_id(team, pay) FROM staff WHERE team = 10 GROUP BY ROLLUP (team, pay) ORDER BY 5, 2;
--> 10	100.00	1	0	0
--> 10	200.00	1	0	0
--> 10	NULL	2	1	1
--> NULL	NULL	2	1	3
SELECT count(*) FROM (SELECT id FROM staff GROUP BY CUBE (id, team)) t WHERE id IS NULL;
--> 4
SELECT id + 1, sum(id + 1) FROM staff WHERE id < 3 GROUP BY GROUPING SETS ((id + 1), ()) ORDER BY 2;
--> 2	2
--> 3	3
--> NULL	5
SELECT DISTINCT pay FROM staff ORDER BY pay DESC NULLS FIRST;
--> NULL
--> 200.00
--> 100.00
SELECT count(*) FROM (SELECT DISTINCT team, pay > 0 FROM staff) t;
--> 3
SELECT DISTINCT team + 1 FROM staff ORDER BY -(team + 1) NULLS LAST LIMIT 1;
--> 21
SELECT DISTINCT team FROM staff ORDER BY id;
--! only what is selected
SELECT name, count(*) FROM staff;
--! Column 'name' is neither in GROUP BY
SELECT 1 FROM staff WHERE count(*) > 1;
--! Use HAVING
SELECT sum(count(*)) FROM staff;
--! cannot stand in an aggregate function
SELECT count(*) FROM staff GROUP BY 1;
--! cannot stand in GROUP BY
SELECT id FROM staff ORDER BY 2, 1 DESC LIMIT 1;
--> 4

-- A direction on one key sorts by all of them, unless ORDER BY says otherwise.
SELECT number % 2 a, number % 3 b FROM numbers("number" = "4") GROUP BY a DESC, 2 LIMIT 3;
--> 1	0
--> 1	1
--> 0	0
SELECT number FROM numbers("number" = "4") GROUP BY number DESC ORDER BY number LIMIT 1;
--> 0

-- As in Doris, subtotals of no rows have no grand total, while a plain aggregate has its one row.
SELECT number, count(*) FROM numbers('number' = '3') WHERE number > 5 GROUP BY ROLLUP (number);
--> (no rows)
SELECT number, count(*) FROM numbers('number' = '3') WHERE number > 1 GROUP BY CUBE (number) HAVING count(*) = 1 ORDER BY 1;
--> NULL	1
--> 2	1
SELECT count(*) FROM numbers('number' = '3') WHERE number > 5;
--> 0
