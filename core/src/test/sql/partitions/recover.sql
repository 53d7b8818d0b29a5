CREATE DATABASE shop;
CREATE TABLE shop.t (k INT) PARTITION BY RANGE(k) (PARTITION a VALUES LESS THAN ("10"), PARTITION b VALUES LESS THAN ("20"));
INSERT INTO shop.t SELECT number % 20 FROM numbers("number" = "200");
DELETE FROM shop.t WHERE k = 3;
ALTER TABLE shop.t DROP PARTITION a;
ALTER TABLE shop.t ADD PARTITION again VALUES LESS THAN ("5");
RECOVER PARTITION a FROM shop.t;
--! intersected
ALTER TABLE shop.t DROP PARTITION again FORCE;
RECOVER PARTITION again FROM shop.t;
--! without FORCE
RECOVER PARTITION a AS early FROM shop.t;
SELECT count(*) FROM shop.t PARTITION (early);
--> 90
DROP TABLE shop.t;
CREATE TABLE shop.t (k INT);
RECOVER TABLE shop.t;
--! already exists
DROP DATABASE shop;
SHOW CATALOG RECYCLE BIN WHERE name = 'shop';
--~ Database
SELECT * FROM shop.t;
--! Unknown database
CREATE DATABASE shop;
RECOVER TABLE shop.t;
--! No table 't'
RECOVER DATABASE shop AS old_shop;
RECOVER TABLE old_shop.t AS first;
SELECT (SELECT count(*) FROM old_shop.first), (SELECT count(*) FROM old_shop.t);
--> 190	0
DROP DATABASE old_shop FORCE;
RECOVER DATABASE old_shop;
--! No database
