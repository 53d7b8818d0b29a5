-- Runs after the demo when Tarn is built. The classes that it loads go into the archive that makes starts quick.
USE tarn_demo;
SELECT count(*) FROM rides;
CREATE TABLE cities (city VARCHAR(16), founded DATETIME, area DOUBLE) DISTRIBUTED BY HASH (city) BUCKETS 2;
INSERT INTO cities VALUES ('Oslo', '1040-01-01 00:00:00', 454.0), ('Lyon', NULL, 47.9);
WITH totals AS (SELECT city, sum(fare) AS revenue FROM rides WHERE day >= '2025-06-01' GROUP BY city)
SELECT c.*, rank() OVER (ORDER BY revenue) FROM cities c LEFT JOIN totals t ON t.city = c.city
WHERE c.city LIKE 'O%' OR c.city IN (SELECT city FROM rides) ORDER BY 1 LIMIT 10;
SHOW TABLES;
DESC cities;
