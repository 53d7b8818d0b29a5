CREATE TABLE visits (city VARCHAR(9), n INT) PARTITION BY LIST(city) (
  PARTITION north VALUES IN ("Oslo", "Köln"),
  PARTITION odd VALUES IN (NULL, "NULL", "")
);
INSERT INTO visits VALUES ("Köln", 1), (NULL, 2), ("NULL", 3), ("", 4);
SELECT n FROM visits PARTITION (odd) ORDER BY n;
--> 2
--> 3
--> 4
INSERT INTO visits VALUES ("oslo", 5);
--! no partition
SHOW PARTITIONS FROM visits;
--~ [types: [VARCHAR]; keys: [Oslo]; , types: [VARCHAR]; keys: [Köln]; ]
ALTER TABLE visits ADD PARTITION south VALUES IN ("Rome", "Oslo");
--! The value ("Oslo") of partition 'south' is conflict with the same value in partition 'north'
ALTER TABLE visits DROP PARTITION north;
ALTER TABLE visits ADD PARTITION south VALUES IN ("Rome", "Oslo");
INSERT INTO visits VALUES ("Oslo", 5);
SELECT sum(n) FROM visits;
--> 14
CREATE TABLE tuples (id INT, day DATE, ok BOOLEAN) PARTITION BY LIST(ok, day) (
  PARTITION a VALUES IN (("true", "2025-03-01"), ("false", NULL)),
  PARTITION b VALUES IN ((0, "2025-03-01"))
);
INSERT INTO tuples VALUES (1, "2025-03-01", true), (2, NULL, false), (3, "2025-03-01", false);
SELECT id FROM tuples PARTITION (b);
--> 3
INSERT INTO tuples VALUES (4, NULL, true);
--! no partition
-- Values are compared as values, not as text.
CREATE TABLE t (k INT) PARTITION BY LIST(k) (PARTITION a VALUES IN ("7"), PARTITION b VALUES IN ("07"));
--! is conflict with
CREATE TABLE t (k INT NOT NULL) PARTITION BY LIST(k) (PARTITION a VALUES IN (NULL));
--! NOT NULL column 'k'
CREATE TABLE t (k INT) PARTITION BY LIST(k) (PARTITION a VALUES IN (MAXVALUE));
--! MAXVALUE cannot stand
CREATE TABLE t (a INT, b INT) PARTITION BY LIST(a, b) (PARTITION p VALUES IN ((1)));
--! number of partition values
CREATE TABLE t (s CHAR(2)) PARTITION BY LIST(s) (PARTITION p VALUES IN ("abc"));
--! does not fit
CREATE TABLE t (k DECIMAL(5,2)) PARTITION BY LIST(k) ();
--! cannot be a LIST partition column
CREATE TABLE t (k INT) PARTITION BY LIST(k) (PARTITION a VALUES LESS THAN (1));
--! Use VALUES IN
