CREATE TABLE staff (id INT NOT NULL, name VARCHAR(10), team INT, pay DECIMAL(8,2));
INSERT INTO staff VALUES (1, 'ann', 10, 100), (2, 'bo', 10, 200), (3, 'cy', 20, 200), (4, 'di', NULL, NULL);
CREATE TABLE teams (team INT, title VARCHAR(10));
INSERT INTO teams VALUES (10, 'red'), (20, 'blue'), (30, 'green');
SELECT name FROM staff ORDER BY pay DESC, id LIMIT 1, 2;
--> cy
--> ann
SELECT -id AS id FROM staff ORDER BY id LIMIT 1;
--> -4
SELECT name FROM staff ORDER BY 'x', 1 + 1, id LIMIT 9223372036854775807 OFFSET 3;
--> di
SELECT id FROM (SELECT id FROM staff ORDER BY id DESC LIMIT 2) t WHERE id < 4;
--> 3
SELECT * EXCEPT (pay, team), id FROM staff WHERE id = 1;
--> 1	ann	1
SELECT team FROM staff UNION SELECT team FROM teams ORDER BY team;
--> NULL
--> 10
--> 20
--> 30
SELECT team FROM teams EXCEPT SELECT team FROM staff;
--> 30
SELECT team FROM staff INTERSECT SELECT 10.0;
--> 10.0
(SELECT id FROM staff ORDER BY id LIMIT 1) UNION ALL (SELECT 2.5) UNION ALL SELECT NULL ORDER BY 1 DESC;
--> 2.5
--> 1.0
--> NULL
SELECT count(*) FROM (SELECT team, pay FROM staff UNION SELECT 10, 100) t;
--> 4
SELECT 1 UNION SELECT 1, 2;
--! 2 columns, but the first has 1
SELECT count(*), sum(number), min(number) FROM numbers("number" = "1000");
--> 1000	499500	0
SELECT sum(number) FROM numbers("number" = "3", "const_value" = "-2");
--> -6
SELECT * FROM numbers("count" = "3");
--! no property 'count'
SELECT b FROM (VALUES (1, 'x'), (2, NULL)) v (a, b) ORDER BY a;
--> x
--> NULL
-- A random value is drawn once, however often it is used.
SELECT count(*) FROM (SELECT CASE floor(random() * 2) WHEN 0 THEN 'a' WHEN 1 THEN 'b' END AS side FROM numbers("number" = "500")) t WHERE side IS NULL;
--> 0
SELECT min(x) > 0.5 FROM (SELECT random() AS x FROM numbers("number" = "500") HAVING x > 0.5) t;
--> 1
SELECT 'it''s; -- \\ fine', length('a\0b'), 1 AS `"; odd`;
--~ it's; --
SELECT length('a\0b'), 170141183460469231731687303715884105727 - 1, 12345678901234567890.123456789012345678 + 1;
--> 3	170141183460469231731687303715884105726	12345678901234567891.123456789012345678
SELECT nmae FROM staff;
--! Did you mean 'name'?
SELECT s.nme FROM staff s;
--! Did you mean 's.name'?
SELECT * FROM staf;
--! Did you mean 'staff'?
SELECT * FROM defualt.staff;
--! Did you mean 'default'?
SELECT * FROM nowhere.a.b;
--! non-existent source [nowhere]
SELECT uper(name) FROM staff;
--! Did you mean 'upper'?
SELECT * FROM "staff" WHERE "name" = "ann";
--! single quotes
