CREATE CATALOG lake COMMENT "shared files" PROPERTIES ("type" = "filesystem", "path" = "${TMP}/new", "default_ctas_format" = "json");
CREATE CATALOG ro PROPERTIES ("type" = "filesystem", "path" = "${TMP}", "read_only" = "true");
SHOW CATALOGS WHERE CatalogName = 'lake' AND CatalogId > 0 AND CreateTime <= now() AND IsCurrent = 'No';
--~ shared files	NULL	${TMP}/new	No	json
SHOW CATALOGS WHERE ReadOnly = 'Yes';
--~ ro	filesystem	No
SHOW CATALOGS LIKE 'f%';
--~ Built in
CREATE TABLE LAKE.t AS SELECT 1 AS n;
--~ ${TMP}/new/t/0_0_0.json
-- The same folder through another catalog keeps its types.
SELECT n + 1 FROM ro.`new`.t;
--> 2
CREATE TABLE ro.t AS SELECT 1 AS n;
--! Unable to create table. Schema [ro] is immutable for this user.
DROP TABLE ro.`new`.t;
--! immutable

CREATE CATALOG Lake PROPERTIES ("type" = "filesystem", "path" = "${TMP}");
--! catalog exists
CREATE CATALOG IF NOT EXISTS lake PROPERTIES ("type" = "filesystem", "path" = "${TMP}");
CREATE CATALOG files PROPERTIES ("type" = "filesystem", "path" = "${TMP}");
--! catalog exists
CREATE CATALOG `default` PROPERTIES ("type" = "filesystem", "path" = "${TMP}");
--! database exists
CREATE CATALOG internal PROPERTIES ("type" = "filesystem", "path" = "${TMP}");
--! Incorrect catalog name
CREATE CATALOG c PROPERTIES ("type" = "hdfs", "path" = "hdfs://host");
--! The catalog type 'hdfs' is not supported
CREATE CATALOG c PROPERTIES ("type" = "filesystem", "path" = "s3://bucket");
--! Give a directory
CREATE CATALOG c PROPERTIES ("type" = "filesystem");
--! 'path' is missing
CREATE CATALOG c PROPERTIES ("type" = "filesystem", "path" = "${TMP}", "readonly" = "true");
--! Did you mean 'read_only'?
CREATE CATALOG c PROPERTIES ("type" = "filesystem", "path" = "${TMP}", "read_only" = "yes");
--! cannot be 'yes'
CREATE CATALOG c PROPERTIES ("type" = "filesystem", "path" = "${TMP}", "default_ctas_format" = "csv");
--! [text, json, parquet, arrow, iceberg]
CREATE CATALOG c PROPERTIES ("type" = "filesystem", "path" = "${TMP}/none", "read_only" = "true");
--! a directory that exists

-- Dropping a catalog leaves its files.
DROP CATALOG lake;
SELECT n FROM ro.`new`.t;
--> 1
DROP CATALOG lake;
--! non-existent source [lake]
DROP CATALOG IF EXISTS lake;
DROP CATALOG files;
--! built in
