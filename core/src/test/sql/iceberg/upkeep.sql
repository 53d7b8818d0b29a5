CREATE TABLE files.t (n INT, part INT) PARTITION BY (part);
OPTIMIZE TABLE files.t;
--> 0	0	0
INSERT INTO files.t VALUES (1, 1), (2, 2), (3, 3);
INSERT INTO files.t VALUES (4, 1), (5, 2);
INSERT INTO files.t VALUES (6, 1), (7, 2);
OPTIMIZE TABLE files.t;
--> 0	0	0
OPTIMIZE TABLE files.t REWRITE DATA USING BIN_PACK FOR PARTITIONS part = 1 (MIN_INPUT_FILES = 2);
--> 3	0	1
ALTER TABLE files.t EXECUTE rewrite_data_files("min-input-files" = "1");
--> 3	0	1
OPTIMIZE TABLE files.t (MIN_FILE_SIZE_MB = 300);
--! contradict each other
OPTIMIZE TABLE files.t (FILES = 3);
--! MIN_INPUT_FILES
OPTIMIZE TABLE files.t REWRITE MANIFESTS;
SELECT count(*), sum(added_data_files_count + existing_data_files_count) FROM TABLE(table_manifests('files.t'));
--> 1	3
SELECT sum(n), count(*) FROM files.t;
--> 28	7

VACUUM TABLE files.t EXPIRE SNAPSHOTS;
--> 0	0	0	0	0	0
VACUUM TABLE files.t EXPIRE SNAPSHOTS RETAIN_LAST 0;
--! at least 1
VACUUM TABLE files.t REMOVE ORPHAN FILES;
--! REMOVE ORPHAN FILES is not supported
ALTER TABLE files.t EXECUTE expire_snapshots("older_than" = "2999-01-01", "retain_last" = "3");
SELECT count(*) FROM TABLE(table_history('files.t'));
--> 3
VACUUM TABLE files.t EXPIRE SNAPSHOTS OLDER_THAN '2999-01-01' RETAIN_LAST 1;
--~ 3	0	0
SELECT sum(n), count(*) FROM files.t;
--> 28	7
