-- Iceberg tables of the metastore.
CREATE TABLE events (id INT NOT NULL COMMENT 'Number', at DATETIME, note STRING) ENGINE = iceberg COMMENT 'Seen' PARTITION BY LIST (day(at), bucket(2, id)) () PROPERTIES ('write-format' = 'parquet');
INSERT INTO events VALUES (1, '2024-01-01 10:00:00', 'a'), (2, '2024-01-02 10:00:00', 'b'), (3, '2024-01-03 10:00:00', 'c');
UPDATE events SET note = 'z' WHERE id = 1;
DELETE FROM events WHERE id = 3;
INSERT OVERWRITE TABLE events VALUES (2, '2024-01-02 11:00:00', 'again');
SELECT id, note FROM events ORDER BY 1;
--> 1	z
--> 2	again
SELECT count(*) FROM TABLE(table_history('default.events'));
--> 4
SHOW CREATE TABLE events;
--~ PARTITION BY LIST (day(`at`), bucket(2, `id`)) ()
SHOW CREATE TABLE events;
--~ `id` int NOT NULL COMMENT "Number"
SELECT PARAM_KEY FROM sys.TABLE_PARAMS WHERE PARAM_VALUE LIKE '%/metadata/00004-%.metadata.json';
--> metadata_location
SELECT engine, table_comment FROM information_schema.tables WHERE table_name = 'events' AND table_schema = 'default';
--> iceberg	Seen
ALTER TABLE events CREATE TAG kept;
DELETE FROM events WHERE id = 1;
SELECT count(*) FROM events AT TAG kept;
--> 2

CREATE TABLE copied ENGINE = iceberg AS SELECT id FROM events;
INSERT OVERWRITE TABLE copied SELECT id + 1 FROM copied;
CREATE EXTERNAL TABLE linked ENGINE = iceberg PROPERTIES ('iceberg.database' = 'default', 'iceberg.table' = 'copied', 'iceberg.catalog.type' = 'HIVE_CATALOG');
SELECT * FROM linked;
--> 3
DROP TABLE copied;
SELECT * FROM linked;
--! Table [copied] does not exist

CREATE CATALOG lake PROPERTIES ('type' = 'filesystem', 'path' = '${TMP}');
CREATE TABLE lake.made STORE AS (type => 'iceberg') AS SELECT 5 AS n;
CREATE EXTERNAL TABLE known ENGINE = iceberg PROPERTIES ('metadata_location' = '@lake/made/metadata/v1.metadata.json');
SELECT * FROM known;
--> 5
DROP TABLE known;
SELECT * FROM lake.made;
--> 5
