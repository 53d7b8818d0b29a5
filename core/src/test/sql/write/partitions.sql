CREATE TABLE sales (day DATE, n INT) PARTITION BY RANGE(day) (
  PARTITION jan VALUES [("2025-01-01"), ("2025-02-01")),
  PARTITION mar VALUES [("2025-03-01"), ("2025-04-01"))
) DISTRIBUTED BY HASH(n) BUCKETS 3;
INSERT INTO sales VALUES ('2025-01-01', 1), ('2025-01-31', 2), ('2025-03-01', 3);
INSERT INTO sales PARTITION (mar) VALUES ('2025-03-31', 4);
INSERT INTO sales VALUES ('2025-01-05', 5), ('2025-02-01', 6), ('2025-04-01', 7);
--! Cannot load row 2: there is no partition for this tuple, day = '2025-02-01', in default.sales
INSERT INTO sales SELECT date_add(day, INTERVAL 1 DAY), n FROM sales WHERE n < 4;
--! the row ('2025-02-01', 2): there is no partition for this tuple
INSERT INTO sales (n) VALUES (8);
--! day = NULL
INSERT INTO sales PARTITION (mar) VALUES ('2025-01-05', 5);
--! in PARTITION (mar)
INSERT INTO sales PARTITION (feb) VALUES ('2025-02-05', 5);
--! Unknown partition 'feb'
SELECT (SELECT sum(n) FROM sales PARTITION (jan)), (SELECT sum(n) FROM sales PARTITION (mar));
--> 3	7
CREATE TABLE shops (country CHAR(2), size INT) PARTITION BY LIST(country, size) (
  PARTITION north VALUES IN (("NO", "1"), ("SE", NULL)),
  PARTITION south VALUES IN (("IT", "1"))
);
INSERT INTO shops VALUES ('SE', NULL), ('IT', 1), ('NO', 1);
INSERT INTO shops VALUES ('NO', 2);
--! country = 'NO', size = 2
SELECT * FROM shops PARTITION (north) ORDER BY country;
--> NO	1
--> SE	NULL
CREATE TABLE bare (k INT) PARTITION BY RANGE(k) ();
INSERT INTO bare SELECT n FROM sales WHERE n > 100;
INSERT INTO bare VALUES (1);
--! no partition for this tuple
