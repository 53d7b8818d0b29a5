-- 1. Create a table with a partition for each month, and four buckets in each
DROP DATABASE IF EXISTS tarn_demo;
CREATE DATABASE tarn_demo;
CREATE TABLE tarn_demo.rides (
  city    VARCHAR(16)  NOT NULL,
  day     DATE         NOT NULL,
  rider   BIGINT       NOT NULL,
  minutes SMALLINT     NOT NULL,
  fare    DECIMAL(6,2) NOT NULL
)
DUPLICATE KEY (city, day)
PARTITION BY RANGE (day) (FROM ("2025-01-01") TO ("2026-01-01") INTERVAL 1 MONTH)
DISTRIBUTED BY HASH (rider) BUCKETS 4;

-- 2. Generate a year of bicycle rides and load them, in one atomic commit
INSERT INTO tarn_demo.rides
SELECT city, day, rider, minutes, 1 + minutes * 0.15
FROM (
  SELECT elt(1 + floor(5 * rand() * rand()), 'Oslo', 'Lyon', 'Turin', 'Porto', 'Ghent') AS city,
         date_add(DATE '2025-01-01', INTERVAL floor(182.5 * (rand() + rand())) DAY) AS day,
         number % 50000 AS rider,
         CAST(3 + 60 * rand() * rand() AS INT) AS minutes
  FROM numbers("number" = "${ROWS}")
) generated;

-- 3. Query the whole year
SELECT city, count(*) AS rides, round(avg(minutes), 1) AS mean_minutes, sum(fare) AS revenue
FROM tarn_demo.rides GROUP BY city ORDER BY revenue DESC;

-- 4. One rider's July needs one partition, and one bucket of it
EXPLAIN SELECT sum(fare) FROM tarn_demo.rides
WHERE rider = 42 AND day BETWEEN '2025-07-01' AND '2025-07-31';

-- 5. Export an answer as CSV with CREATE TABLE AS, and read the file back
DROP TABLE IF EXISTS files.tarn_demo;
CREATE TABLE files.tarn_demo STORE AS (type => 'text') WITH SINGLE WRITER AS
SELECT month(day) AS month, city, sum(fare) AS revenue
FROM tarn_demo.rides GROUP BY 1, 2 ORDER BY revenue DESC;
SELECT * FROM files.tarn_demo LIMIT 3;
