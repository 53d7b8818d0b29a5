CREATE TABLE files.t STORE AS (type => 'iceberg') AS SELECT 1 AS n;
CREATE TAG first IN files.t;
--> 1	Tag first has been created.
CREATE BRANCH dev IN files.t;
CREATE BRANCH dev IN files.t;
--! already exists
CREATE BRANCH IF NOT EXISTS dev AT TAG first IN files.t;
--> 1	Branch dev already exists.
CREATE BRANCH dev;
--! add IN catalog.table

INSERT INTO files.t AT BRANCH dev VALUES (2), (3);
INSERT INTO files.t@branch(dev) VALUES (4);
UPDATE files.t AT BRANCH dev SET n = 30 WHERE n = 3;
DELETE FROM files.t@branch(dev) WHERE n = 1;
SELECT (SELECT sum(n) FROM files.t), (SELECT sum(n) FROM files.t AT BRANCH dev), (SELECT sum(x.n) FROM files.t@branch(dev) x),
  (SELECT sum(n) FROM files.t FOR VERSION AS OF 'dev'), (SELECT sum(n) FROM files.t AT REF first);
--> 1	36	36	36	1
INSERT INTO files.t AT TAG first VALUES (9);
--! Only a branch takes writes
INSERT INTO files.t AT BRANCH nope VALUES (9);
--! has no branch 'nope'
SELECT * FROM files.t AT BRANCH first;
--! has no branch 'first'
SELECT * FROM files.t AT SNAPSHOT '1';
--! has no snapshot at '1'
SELECT * FROM files.t AT TIMESTAMP '2001-01-01';
--! has no snapshot at '2001-01-01'

MERGE BRANCH dev IN files.t;
--> 1	Branch main has been fast-forwarded to dev.
SELECT (SELECT sum(n) FROM files.t AT TIMESTAMP '2999-01-01'), (SELECT sum(n) FROM files.t@tag(first));
--> 36	1
INSERT INTO files.t VALUES (100);
MERGE BRANCH dev INTO main IN files.t;
--> 1	Branch main already has everything of dev.
INSERT INTO files.t AT BRANCH dev VALUES (1000);
MERGE BRANCH dev IN files.t;
--! can only fast-forward
ALTER BRANCH dev ASSIGN TAG first IN files.t;
SELECT sum(n) FROM files.t AT BRANCH dev;
--> 1

-- Doris's spelling
ALTER TABLE files.t EXECUTE fast_forward("branch" = "dev", "to" = "main");
ALTER TABLE files.t CREATE TAG second AS OF VERSION 'dev';
ALTER TABLE files.t CREATE OR REPLACE BRANCH dev AS OF VERSION 'first';
SELECT (SELECT sum(n) FROM files.t AT TAG second), (SELECT sum(n) FROM files.t AT BRANCH dev);
--> 136	1
ALTER TABLE files.t DROP TAG second;
ALTER TABLE files.t DROP BRANCH IF EXISTS first;
--> 1	Branch first does not exist.
SHOW TAGS IN files.t;
--~ first
DROP BRANCH main IN files.t;
--! cannot be dropped
DROP BRANCH dev FORCE IN files.t;
ALTER TABLE files.t EXECUTE cherrypick_snapshot("snapshot_id" = "1");
--! EXECUTE cherrypick_snapshot is not supported

-- A tag keeps its files
VACUUM TABLE files.t EXPIRE SNAPSHOTS OLDER_THAN '2999-01-01';
SELECT (SELECT count(*) FROM TABLE(table_snapshot('files.t'))), (SELECT sum(n) FROM files.t AT TAG first), (SELECT sum(n) FROM files.t);
--> 2	1	136

-- A new table on a branch
CREATE TABLE files.u AT BRANCH staging STORE AS (type => 'iceberg') AS SELECT 5 AS n;
SELECT (SELECT count(*) FROM files.u), (SELECT sum(n) FROM files.u AT BRANCH staging);
--> 0	5
MERGE BRANCH staging IN files.u;
SELECT * FROM files.u;
--> 5
CREATE TABLE files.v AT BRANCH staging STORE AS (type => 'parquet') AS SELECT 5 AS n;
--! AT BRANCH

CREATE TABLE own (n INT);
INSERT INTO own AT BRANCH dev VALUES (1);
--! Only Iceberg tables have branches
DELETE FROM own AT BRANCH dev;
--! Only Iceberg tables have branches
CREATE TABLE own2 AT BRANCH dev AS SELECT 1 AS n;
--! AT BRANCH
CREATE BRANCH dev IN own;
--! There is no Iceberg table 'own'
