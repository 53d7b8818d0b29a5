-- The files' bounds let small values be multiplied in 64 bits. Large ones must stay exact.
CREATE TABLE sales (k INT, price DECIMAL(15,2), discount DECIMAL(15,2), wide DECIMAL(38,2), units BIGINT);
INSERT INTO sales VALUES (1, 100.10, 0.05, 1.50, 3), (2, -20.00, 0.10, NULL, NULL);
SELECT sum(price * (1 - discount)), sum(price * (1 - discount) * (1 + discount)), avg(price * discount - price * price), sum(wide * units + wide) FROM sales;
--> 77.0950	80.049750	-5208.5025	6.00
SELECT price * discount, price * discount * 2, concat(price * units, '') FROM sales GROUP BY price * discount, price * units ORDER BY 1;
--> -2.0000	-4.0000	NULL
--> 5.0050	10.0100	300.30
INSERT INTO sales VALUES (3, -9999999999999.99, 9999999999999.99, 99999999999999999999.99, 1000000000000);
SELECT sum(price * (1 - discount)), sum(wide * units) FROM sales;
--> 99999999999989800000000077.1051	99999999999999999999990000000004.50
SELECT sum(price * (1 - discount)) FROM sales WHERE k < 3;
--> 77.0950
SELECT a.price * b.discount FROM sales a, sales b WHERE a.k = 1 AND b.k = 3;
--> 1000999999999998.9990
SELECT sum(price * price) FROM (SELECT price FROM sales WHERE k = 1 UNION ALL SELECT price FROM sales WHERE k = 3) both_sizes;
--> 99999999999999800000010020.0101
