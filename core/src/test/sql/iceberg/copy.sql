CREATE TABLE files.ice (id INT NOT NULL, opens TIME, note VARCHAR(9)) STORE AS (type => 'iceberg');
CREATE TABLE files.good STORE AS (type => 'text') AS SELECT '9.30 PM' AS "Opens", 1 AS id;
CREATE TABLE files.mixed STORE AS (type => 'text') AS SELECT '2' AS id UNION ALL SELECT 'x' ORDER BY 1;

COPY INTO files.ice FROM '@files/good' (TIME_FORMAT 'HH12.MI AM');
--> 1
SELECT id, hour(opens), note FROM files.ice;
--> 1	21	NULL
COPY INTO files.ice FROM '@files/mixed';
--! line 3 of

CREATE BRANCH trial IN files.ice;
COPY INTO files.ice AT BRANCH trial FROM '@files/mixed' (ON_ERROR 'continue');
--> 1	1
SELECT id FROM files.ice AT BRANCH trial ORDER BY id;
--> 1
--> 2
SELECT id FROM files.ice;
--> 1
SELECT line_number, column_name FROM TABLE(copy_errors('files.ice'));
--> 3	id
SELECT table_name, base_snapshot_id IS NOT NULL FROM sys.copy_errors_history;
--> files.ice	1

CREATE TABLE plain (id INT);
COPY INTO plain AT BRANCH trial FROM '@files/mixed';
--! Only Iceberg tables have branches
