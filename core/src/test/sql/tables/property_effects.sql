-- short_key: the range of a file's leading keys rules out what each column's own bounds allow.
CREATE TABLE two (a INT, b INT) DUPLICATE KEY(a, b) PROPERTIES ("short_key" = "2");
CREATE TABLE one (a INT, b INT) DUPLICATE KEY(a, b) PROPERTIES ("short_key" = "1");
INSERT INTO two VALUES (1, 9), (2, 1);
INSERT INTO one VALUES (1, 9), (2, 1);
EXPLAIN SELECT * FROM two WHERE a = 1 AND b = 5;
--~ files=0/1
EXPLAIN SELECT * FROM one WHERE a = 1 AND b = 5;
--~ files=1/1
CREATE TABLE t (k INT) PROPERTIES ("short_key" = "0");
--! from 1 up

-- The markers are kept.
CREATE TABLE marked (k INT) PROPERTIES ("storage_format" = "V3", "storage_type" = "COLUMN", "tablet_type" = "memory",
  "storage_page_size" = "8192", "row_store_columns" = "k");
ALTER TABLE marked RENAME COLUMN k id;
SHOW CREATE TABLE marked;
--~ "storage_format" = "V3"
--~ "storage_type" = "COLUMN"
--~ "tablet_type" = "memory"
--~ "row_store_columns" = "id"
CREATE TABLE t (k INT) PROPERTIES ("row_store_columns" = "v");
--! Unknown column 'v'
CREATE TABLE t (k INT) PROPERTIES ("storage_page_size" = "100");
--! from 4096 to 10485760

-- schema_version and version_info are where the counts start.
CREATE TABLE counted (k INT) PROPERTIES ("schema_version" = "7", "version_info" = "40");
INSERT INTO counted VALUES (1);
SHOW PARTITIONS FROM counted WHERE VisibleVersion = 41;
--~ counted
ALTER TABLE counted ADD COLUMN v INT;
SHOW ALTER TABLE COLUMN WHERE TableName = 'counted';
--~ 8:0
CREATE TABLE t (k INT) PROPERTIES ("schema_version" = "new");
--! Give a whole number
CREATE TABLE t (k INT) PROPERTIES ("version_info" = "1,2");
--! Give a whole number

-- estimate_partition_size feeds BUCKETS AUTO, which sets _auto_bucket.
CREATE TABLE small (k INT) DISTRIBUTED BY HASH(k) BUCKETS AUTO PROPERTIES ("estimate_partition_size" = "400M");
CREATE TABLE unknown_size (k INT) DISTRIBUTED BY HASH(k) BUCKETS AUTO;
SHOW PARTITIONS FROM small WHERE Buckets = 1;
--~ small
SHOW PARTITIONS FROM unknown_size WHERE Buckets = 10;
--~ unknown_size
CREATE TABLE t (k INT) DISTRIBUTED BY HASH(k) BUCKETS AUTO PROPERTIES ("estimate_partition_size" = "big");
--! Give a size
CREATE TABLE learning (day DATE NOT NULL) AUTO PARTITION BY RANGE (date_trunc(day, 'day')) ()
DISTRIBUTED BY HASH(day) BUCKETS 10 PROPERTIES ("_auto_bucket" = "true");
INSERT INTO learning VALUES ('2025-03-01');
INSERT INTO learning VALUES ('2025-03-02');
SHOW PARTITIONS FROM learning WHERE Buckets = 1;
--~ p20250302000000
CREATE TABLE t (k INT) PROPERTIES ("_auto_bucket" = "often");
--! Give one of: true, false

-- enable_unique_key_merge_on_write decides whether a replaced row is gone from the files, or merged away when read.
CREATE TABLE on_write (k INT, v INT) UNIQUE KEY(k) PROPERTIES ("disable_auto_compaction" = "true");
CREATE TABLE on_read (k INT, v INT) UNIQUE KEY(k)
PROPERTIES ("enable_unique_key_merge_on_write" = "false", "disable_auto_compaction" = "true");
INSERT INTO on_write VALUES (1, 1);
INSERT INTO on_write VALUES (1, 2);
INSERT INTO on_read VALUES (1, 1);
INSERT INTO on_read VALUES (1, 2);
EXPLAIN SELECT * FROM on_write;
--~ files=1/1, rows=1
EXPLAIN SELECT * FROM on_read;
--~ files=2/2, rows=2
CREATE TABLE t (k INT) UNIQUE KEY(k) PROPERTIES ("enable_unique_key_merge_on_write" = "yes");
--! Give one of: true, false

-- Both sequence properties keep the row with the greater value, though it came first.
CREATE TABLE by_column (k INT, at INT) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_col" = "at");
INSERT INTO by_column VALUES (1, 9);
INSERT INTO by_column VALUES (1, 3);
CREATE TABLE by_type (k INT, v INT) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_type" = "int");
INSERT INTO by_type (k, v, __DORIS_SEQUENCE_COL__) VALUES (1, 1, 9);
INSERT INTO by_type (k, v, __DORIS_SEQUENCE_COL__) VALUES (1, 2, 3);
SELECT at, v FROM by_column JOIN by_type USING (k);
--> 9	1
CREATE TABLE t (k INT) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_col" = "at");
--! Unknown column 'at'
CREATE TABLE t (k INT) UNIQUE KEY(k) PROPERTIES ("function_column.sequence_type" = "double");
--! Give an integer or date type

-- SchemaChangeTest and CompactionTest show what these two do.
CREATE TABLE t (k INT) PROPERTIES ("light_schema_change" = "1");
--! Give one of: true, false
CREATE TABLE t (k INT) PROPERTIES ("disable_auto_compaction" = "never");
--! Give one of: true, false
