CREATE TABLE sales (d DATE, n INT) PARTITION BY RANGE(d) (
  PARTITION jan VALUES LESS THAN ("2025-02-01"),
  PARTITION feb VALUES LESS THAN ("2025-03-01"),
  PARTITION IF NOT EXISTS FEB VALUES LESS THAN ("2025-03-15"),
  PARTITION apr VALUES [("2025-04-01"), ("2025-05-01"))
) DISTRIBUTED BY HASH(n) BUCKETS 2;
INSERT INTO sales VALUES (NULL, 1), ("2025-01-31", 2), ("2025-02-01", 3), ("2025-04-01", 4);
SELECT n FROM sales PARTITION (jan) ORDER BY n;
--> 1
--> 2
INSERT INTO sales VALUES ("2025-03-01", 5);
--! no partition
INSERT INTO sales VALUES ("2025-05-01", 5);
--! no partition
-- LESS THAN starts at the nearest upper bound below it, so it can fill a gap.
ALTER TABLE sales ADD PARTITION mar VALUES LESS THAN ("2025-04-01");
ALTER TABLE sales ADD PARTITION later VALUES LESS THAN MAXVALUE;
SHOW CREATE TABLE sales;
--~ PARTITION `jan` VALUES [("0000-01-01"), ("2025-02-01"))
--~ PARTITION `mar` VALUES [("2025-03-01"), ("2025-04-01"))
--~ PARTITION `later` VALUES [("2025-05-01"), (MAXVALUE))
SHOW PARTITIONS FROM sales WHERE PartitionName = "mar";
--~ [types: [DATEV2]; keys: [2025-03-01]; ..types: [DATEV2]; keys: [2025-04-01]; )
-- A drop takes the rows and leaves a hole; the neighbours keep their bounds.
ALTER TABLE sales DROP PARTITION FEB;
SELECT n FROM sales ORDER BY n;
--> 1
--> 2
--> 4
INSERT INTO sales VALUES ("2025-02-10", 6);
--! no partition
ALTER TABLE sales DROP PARTITION feb;
--! Unknown partition 'feb'
ALTER TABLE sales DROP PARTITION IF EXISTS feb;
ALTER TABLE sales DROP PARTITION latter;
--! Did you mean 'later'?
ALTER TABLE sales ADD PARTITION MAR VALUES LESS THAN ("2025-02-15");
--! Duplicate partition name 'MAR'
ALTER TABLE sales ADD PARTITION IF NOT EXISTS mar VALUES LESS THAN ("2025-02-15");
ALTER TABLE sales ADD PARTITION wide VALUES [("2025-02-01"), ("2025-03-02"));
--! is intersected with range [("2025-03-01"), ("2025-04-01")) of partition 'mar'
ALTER TABLE sales ADD PARTITION listed VALUES IN ("2025-02-01");
--! partitioned by RANGE
-- The changes of one statement see each other, and succeed or fail together.
ALTER TABLE sales DROP PARTITION jan, ADD PARTITION bad VALUES [("2025-03-01"), ("2025-03-02"));
--! intersected
ALTER TABLE sales DROP PARTITION later, ADD PARTITION may VALUES LESS THAN ("2025-06-01"), ADD PARTITION later VALUES LESS THAN MAXVALUE;
SELECT count(*) FROM sales;
--> 3
SHOW CREATE TABLE sales;
--~ PARTITION `later` VALUES [("2025-06-01"), (MAXVALUE))
-- Several columns compare as tuples. A missing value is the minimum, which lies below NULL.
CREATE TABLE pairs (a INT, b INT) PARTITION BY RANGE(a, b) (
  PARTITION p1 VALUES LESS THAN (1, 100),
  PARTITION p2 VALUES LESS THAN (5),
  PARTITION p3 VALUES LESS THAN (5, MAXVALUE),
  PARTITION p4 VALUES LESS THAN (MAXVALUE)
);
INSERT INTO pairs VALUES (1, 99), (1, 100), (4, 2147483647), (5, NULL), (5, 2147483647), (6, NULL), (NULL, 500);
SELECT a, b FROM pairs PARTITION (p2) ORDER BY a;
--> 1	100
--> 4	2147483647
SELECT b FROM pairs PARTITION (p3) ORDER BY b;
--> NULL
--> 2147483647
-- A type's least value is how Doris prints the minimum, so that range takes NULL.
CREATE TABLE copied (k TINYINT) PARTITION BY RANGE(k) (PARTITION low VALUES [("-128"), ("0")));
INSERT INTO copied VALUES (NULL), (-128);
-- An empty list makes a table that takes no rows until it has a partition.
CREATE TABLE bare (k INT) PARTITION BY RANGE(k) ();
SELECT count(*) FROM bare;
--> 0
INSERT INTO bare VALUES (1);
--! no partition
ALTER TABLE bare ADD PARTITION p VALUES LESS THAN (2) ("replication_num" = "1");
INSERT INTO bare VALUES (1);
-- Mistakes.
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION a VALUES LESS THAN (20), PARTITION b VALUES LESS THAN (10));
--! is intersected with range
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION a VALUES [(5), (5)));
--! is empty
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION a VALUES LESS THAN (1, 2));
--! number of partition values
CREATE TABLE t (k TINYINT) PARTITION BY RANGE(k) (PARTITION a VALUES LESS THAN (128));
--! '128' does not fit column 'k'
CREATE TABLE t (d DATE) PARTITION BY RANGE(d) (PARTITION a VALUES LESS THAN ("2025-03-01 12:00:00"));
--! does not fit column 'd'
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION a VALUES LESS THAN (NULL));
--! cannot end at NULL
CREATE TABLE t (s VARCHAR(3)) PARTITION BY RANGE(s) ();
--! integer or date column
CREATE TABLE t (k INT) PARTITION BY RANGE(k) (PARTITION `../a` VALUES LESS THAN (1));
--! Incorrect partition name
CREATE TABLE whole (k INT);
ALTER TABLE whole ADD PARTITION p VALUES LESS THAN (1);
--! is not partitioned
ALTER TABLE whole DROP PARTITION whole;
--! is not partitioned
