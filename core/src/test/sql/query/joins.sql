CREATE TABLE staff (id INT NOT NULL, name VARCHAR(10), team INT, pay DECIMAL(8,2));
INSERT INTO staff VALUES (1, 'ann', 10, 100), (2, 'bo', 10, 200), (3, 'cy', 20, 200), (4, 'di', NULL, NULL);
CREATE TABLE teams (team INT, title VARCHAR(10));
INSERT INTO teams VALUES (10, 'red'), (20, 'blue'), (30, 'green');
SELECT name, title FROM staff s JOIN teams t ON s.team = t.team ORDER BY id;
--> ann	red
--> bo	red
--> cy	blue
SELECT name, title FROM staff s LEFT JOIN teams t ON s.team = t.team AND t.team > 10 ORDER BY id;
--> ann	NULL
--> bo	NULL
--> cy	blue
--> di	NULL
SELECT name, title FROM staff s RIGHT JOIN teams t ON s.team = t.team AND id <> 1 ORDER BY title;
--> cy	blue
--> NULL	green
--> bo	red
SELECT * FROM staff FULL JOIN teams USING (team) WHERE id IS NULL OR id > 2 ORDER BY team;
--> 4	di	NULL	NULL	NULL
--> 3	cy	20	200.00	blue
--> NULL	NULL	30	NULL	green
SELECT team, staff.team, teams.* FROM staff RIGHT JOIN teams USING (team) WHERE id IS NULL;
--> 30	NULL	30	green
SELECT count(*) FROM staff, teams, (SELECT 1 UNION ALL SELECT 2) two;
--> 24
SELECT count(*) FROM staff a JOIN (staff b LEFT JOIN teams t ON b.team = t.team) ON a.id = b.id;
--> 4
-- A constant of the side that may be missing is missing with it.
SELECT id, one FROM staff s LEFT JOIN (SELECT team, 1 AS one FROM teams) t ON s.team = t.team WHERE id > 2 ORDER BY id;
--> 3	1
--> 4	NULL
SELECT * FROM teams t LEFT SEMI JOIN staff s ON s.team = t.team ORDER BY 1;
--> 10	red
--> 20	blue
SELECT name FROM staff s LEFT ANTI JOIN teams t ON s.team = t.team;
--> di
SELECT * FROM staff s RIGHT ANTI JOIN teams t ON s.team = t.team;
--> 30	green
SELECT title FROM staff s RIGHT SEMI JOIN teams t ON s.team = t.team AND pay < 150;
--> red
SELECT count(*) FROM staff a JOIN staff b ON a.team <=> b.team;
--> 6
SELECT title FROM staff s LEFT SEMI JOIN teams t ON s.team = t.team;
--! Unknown column 'title'
SELECT team FROM staff JOIN teams ON true;
--! Column 'team' is ambiguous (line
SELECT 1 FROM staff, staff;
--! Not unique table/alias
SELECT 1 FROM staff JOIN teams USING (id);
--! Unknown column 'id'
SELECT internal.default.staff.name, `default`.STAFF.ID FROM staff WHERE id = 1;
--> ann	1
