CREATE TABLE staff (id INT NOT NULL, name VARCHAR(10), team INT, pay DECIMAL(8,2));
INSERT INTO staff VALUES (1, 'ann', 10, 100), (2, 'bo', 10, 200), (3, 'cy', 20, 200), (4, 'di', NULL, NULL);
CREATE TABLE teams (team INT, title VARCHAR(10));
INSERT INTO teams VALUES (10, 'red'), (20, 'blue'), (30, 'green');
CREATE VIEW paid (who COMMENT "the name", amount) COMMENT "with pay" AS SELECT name, pay FROM staff WHERE pay > 0;
CREATE VIEW best AS SELECT who FROM paid WHERE amount = 200;
CREATE DATABASE other;
USE other;
-- A view's text keeps the database under which it was written.
SELECT * FROM default.best ORDER BY who;
--> bo
--> cy
USE default;
SHOW CREATE VIEW paid;
--~ CREATE VIEW `paid` (`who` COMMENT "the name", `amount`) COMMENT "with pay" AS SELECT name, pay FROM staff WHERE pay > 0
CREATE VIEW best AS SELECT 1;
--! already exists
CREATE VIEW IF NOT EXISTS best AS SELECT 1;
CREATE OR REPLACE VIEW paid AS SELECT name AS who, 200 AS amount FROM staff;
SELECT count(*) FROM best;
--> 4
ALTER VIEW paid AS SELECT who, 1 AS amount FROM best;
--! would read itself
CREATE VIEW twice AS SELECT id, id FROM staff;
--! Duplicate column name 'id'
CREATE OR REPLACE VIEW staff AS SELECT 1;
--! is a table
DROP VIEW staff;
--! is a table
INSERT INTO paid VALUES ('x', 1);
--! is a view
SET sql_mode = 'PIPES_AS_CONCAT';
CREATE VIEW joined AS SELECT 'a' || 'b' AS word;
SET sql_mode = DEFAULT;
SELECT word FROM joined;
--> ab
DROP VIEW paid;
DROP VIEW IF EXISTS paid;
SELECT * FROM best;
--! View 'default.best' cannot be read: Table [paid] does not exist

-- A comment changes alone, and outlasts a new query.
CREATE VIEW noted AS SELECT 1 AS n;
ALTER VIEW noted MODIFY COMMENT 'one row';
ALTER VIEW noted AS SELECT 2 AS n;
SHOW CREATE VIEW noted;
--> noted	CREATE VIEW `noted` (`n`) COMMENT "one row" AS SELECT 2 AS n	utf8mb4	utf8mb4_0900_bin
