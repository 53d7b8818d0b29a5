-- ANALYZE and its like, for Tarn's tables and Hive's.
CREATE TABLE own (id INT, name STRING, ok BOOLEAN, day DATE, price DECIMAL(5,2), tags ARRAY<INT>) DUPLICATE KEY(id) PARTITION BY RANGE(id) (PARTITION Low VALUES LESS THAN (10), PARTITION high VALUES LESS THAN (100));
INSERT INTO own VALUES (1, 'é', true, '1970-01-03', 1.5, NULL), (2, 'abcd', false, NULL, 1.5, NULL), (20, NULL, true, '1970-01-05', 2.25, NULL);
ANALYZE TABLE own WITH SYNC;
SELECT COLUMN_NAME, COLUMN_TYPE, NUM_NULLS, NUM_DISTINCTS, LONG_LOW_VALUE, LONG_HIGH_VALUE, BIG_DECIMAL_HIGH_VALUE, AVG_COL_LEN, MAX_COL_LEN, NUM_TRUES, NUM_FALSES FROM sys.TAB_COL_STATS ORDER BY 1;
--> day	date	1	2	2	4	NULL	NULL	NULL	NULL	NULL
--> id	int	0	3	1	20	NULL	NULL	NULL	NULL	NULL
--> name	string	1	2	NULL	NULL	NULL	3	4	NULL	NULL
--> ok	boolean	0	2	NULL	NULL	NULL	NULL	NULL	2	1
--> price	decimal(5,2)	0	2	NULL	NULL	2.25	NULL	NULL	NULL	NULL
SHOW COLUMN STATS own (name);
--~ name	own	3	2	1	6	3	abcd	é	FULL
SHOW COLUMN STATS own (id) PARTITION (low);
--~ id	low	own	2	2	0	1	2	8
ALTER TABLE own MODIFY COLUMN id SET STATS ('row_count' = '1000', 'ndv' = '7', 'num_nulls' = '1', 'min_value' = '-1', 'max_value' = '9');
SHOW COLUMN CACHED STATS own (id);
--~ id	own	1000	7	1	3996	4	-1	9
DROP STATS own (id, name) PARTITION (high);
DROP STATS own (ok);
SELECT (SELECT count(*) FROM sys.TAB_COL_STATS), (SELECT count(*) FROM sys.PART_COL_STATS);
--> 4	6
ANALYZE TABLE own (tags);
--! Statistics of the array<int> column 'tags' is not supported
ANALYZE TABLE own PARTITION (none);
--! Unknown partition 'none'
ANALYZE TABLE own WITH HISTOGRAM;
--! ANALYZE WITH HISTOGRAM is not supported
DROP TABLE own FORCE;

CREATE TABLE other (n BIGINT, k STRING) ENGINE = hive PARTITION BY LIST (k) ();
INSERT INTO other VALUES (1, 'A'), (5, 'A'), (9, NULL);
ANALYZE TABLE other (n) WITH SAMPLE PERCENT 10 WITH SYNC;
SELECT PART_NAME, LONG_LOW_VALUE, LONG_HIGH_VALUE FROM sys.PART_COL_STATS JOIN sys.`PARTITIONS` USING (PART_ID) ORDER BY 1;
--> k=A	1	5
--> k=__HIVE_DEFAULT_PARTITION__	9	9
CREATE TABLE ice ENGINE = iceberg AS SELECT 1.5e0 AS x;
ANALYZE DATABASE `default`;
--> ice	FINISHED
--> other	FINISHED
SHOW COLUMN STATS other (k) PARTITION (*);
--~ k	k=A	other	2	1	0	A	A
DROP STATS other;
SELECT COLUMN_NAME FROM sys.TAB_COL_STATS;
--> x

CREATE TABLE rare (k INT, big LARGEINT, wide DECIMAL(50,2), at TIMESTAMPTZ, ip IPV4);
INSERT INTO rare VALUES (1, 9, 9.5, '2024-01-01 00:00:00+00:00', '10.0.0.9'), (2, 10, 10.5, NULL, '10.0.0.10');
ANALYZE TABLE rare;
SELECT LOW_TEXT, HIGH_TEXT FROM sys.TAB_COL_STATS WHERE COLUMN_NAME IN ('big', 'wide', 'ip') ORDER BY COLUMN_NAME;
--> 9	10
--> 10.0.0.9	10.0.0.10
--> 9.50	10.50

-- A column never shows the figures of another that had its name.
CREATE TABLE staff (id INT, Pay INT, age INT, floor INT, room INT) DUPLICATE KEY (id) PARTITION BY RANGE (id) (PARTITION p VALUES LESS THAN (10));
INSERT INTO staff VALUES (1, 9000, 30, 2, 5);
ANALYZE TABLE staff;
ALTER TABLE staff RENAME COLUMN pay salary;
ALTER TABLE staff RENAME COLUMN age pay;
ALTER TABLE staff DROP COLUMN floor;
ALTER TABLE staff ADD COLUMN floor DATE;
ALTER TABLE staff MODIFY COLUMN room STRING;
SHOW COLUMN STATS staff (pay, floor, room);
--> (no rows)
SHOW COLUMN STATS staff (pay, floor, room) PARTITION (*);
--> (no rows)
SHOW COLUMN STATS staff (id);
--~ id	staff	1	1	0
