CREATE TABLE staff (id INT NOT NULL, name VARCHAR(10), team INT, pay DECIMAL(8,2));
INSERT INTO staff VALUES (1, 'ann', 10, 100), (2, 'bo', 10, 200), (3, 'cy', 20, 200), (4, 'di', NULL, NULL);
CREATE TABLE teams (team INT, title VARCHAR(10));
INSERT INTO teams VALUES (10, 'red'), (20, 'blue'), (30, 'green');
SELECT id, rank() OVER (ORDER BY pay DESC), sum(pay) OVER (ORDER BY pay), sum(pay) OVER (PARTITION BY team), lag(name, 1, '-') OVER (ORDER BY id) FROM staff ORDER BY id;
--> 1	3	100.00	300.00	-
--> 2	1	500.00	300.00	ann
--> 3	1	500.00	200.00	bo
--> 4	4	NULL	NULL	cy
SELECT sum(id) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), count(*) OVER (ORDER BY id RANGE BETWEEN 2 PRECEDING AND CURRENT ROW) FROM staff ORDER BY id;
--> 3	1
--> 6	2
--> 9	3
--> 7	3
SELECT team, sum(count(*)) OVER (ORDER BY team) FROM staff GROUP BY team HAVING team > 0 ORDER BY team;
--> 10	2
--> 20	3
SELECT name FROM staff QUALIFY row_number() OVER (PARTITION BY team ORDER BY pay DESC) = 1 ORDER BY id;
--> bo
--> cy
--> di
SELECT name, row_number() OVER (ORDER BY id DESC) AS place FROM staff QUALIFY place = 2;
--> cy	2
SELECT name FROM staff ORDER BY row_number() OVER (ORDER BY id DESC) LIMIT 1;
--> di
-- A filter outside must not change what the window sees.
SELECT n FROM (SELECT id, count(*) OVER () AS n FROM staff) t WHERE id = 2;
--> 4
SELECT 1 FROM staff WHERE rank() OVER (ORDER BY id) = 1;
--! Use QUALIFY
SELECT rank() FROM staff;
--! needs a window
SELECT sum(id) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 1 PRECEDING) FROM staff;
--! ends before it starts
