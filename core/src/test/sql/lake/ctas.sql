CREATE CATALOG lake PROPERTIES ("type" = "filesystem", "path" = "${TMP}");
CREATE VIEW `ops-action` AS SELECT number AS id, 'x' AS what FROM numbers("number" = "3");

-- Dremio's download statement, with a real line feed as the line delimiter.
CREATE TABLE "lake"."91733d30" STORE AS (type => 'text', fieldDelimiter => ',', lineDelimiter => '
') WITH SINGLE WRITER AS SELECT * FROM (
SELECT * FROM "ops-action"
) LIMIT 1000000;
--> 0_0	3	${TMP}/91733d30/0_0_0.txt	NULL	NULL	20	NULL	NULL	NULL	NULL	NULL	0
SELECT sum(CAST("id" AS INT)) FROM TABLE("lake"."91733d30"(type => 'text', fieldDelimiter => ',', extractHeader => true));
--> 3
SELECT A, B FROM TABLE(lake.`91733d30`(type => 'text', autoGenerateColumnNames => true)) ORDER BY A DESC LIMIT 1;
--> id	what
SELECT count(*) FROM TABLE(lake.`91733d30`(type => 'text', skipFirstLine => true, autoGenerateColumnNames => true));
--> 3
SELECT * FROM TABLE(lake.`91733d30`(type => 'text'));
--! extractHeader => true
SELECT max(id) FROM lake.`91733d30`.`0_0_0.txt`;
--> 2

-- A field list renames, even to the names that the engine's SQL uses.
CREATE TABLE lake.a.b.renamed (r1, r0, part) LOCALSORT BY (r0) AS SELECT number, 2 - number, 7 FROM numbers("number" = "3");
--~ ${TMP}/a/b/renamed/0_0_0.parquet
SELECT r1, r0, part FROM lake.a.b.renamed;
--> 2	0	7
--> 1	1	7
--> 0	2	7
SELECT DISTINCT dir0, dir1 FROM lake.a;
--> b	renamed

CREATE TABLE IF NOT EXISTS lake.a.b.renamed AS SELECT 1 AS n;
--> 1	Table [lake.a.b.renamed] already exists.
CREATE TABLE lake.a.b.renamed AS SELECT 1 AS n;
--! A table or view with given name [lake.a.b.renamed] already exists.
CREATE TABLE IF NOT EXISTS lake.a AS SELECT 1 AS n;
--! Folder already exists at path: ${TMP}/a.
CREATE TABLE lake.a.b.renamed.inside AS SELECT 1 AS n;
--! is a table itself

DROP TABLE lake.a;
--! no table that Tarn wrote
DROP TABLE lake.a.b.renamed;
SELECT * FROM lake.a.b.renamed;
--! does not exist
DROP TABLE lake.a.b.renamed;
--! does not exist
DROP TABLE IF EXISTS lake.a.b.renamed;
CREATE TABLE lake.a.b.renamed AS SELECT 'again' AS n;
SELECT n FROM lake.a.b.renamed;
--> again

-- No rows: one file, with the header or the schema.
CREATE TABLE lake.none1 STORE AS (type => 'text') AS SELECT id, what FROM `ops-action` WHERE id < 0;
--> 0_0	0	${TMP}/none1/0_0_0.txt	NULL	NULL	8	NULL	NULL	NULL	NULL	NULL	0
CREATE TABLE lake.none2 PARTITION BY (what) STORE AS (type => 'json') AS SELECT id, what FROM `ops-action` WHERE id < 0;
--> 0_0	0	${TMP}/none2/0_0_0.json	NULL	NULL	0	NULL	NULL	NULL	NULL	NULL	0
CREATE TABLE lake.none3 PARTITION BY (what) AS SELECT id, what FROM `ops-action` WHERE id < 0;
--~ 0_0	0	${TMP}/none3/0_0_0.parquet
CREATE TABLE lake.none4 STORE AS (type => 'text', header => false) AS SELECT id, what FROM `ops-action` WHERE id < 0;
SELECT count(*), max(id), max(what) FROM (SELECT * FROM lake.none1 UNION ALL SELECT * FROM lake.none2
  UNION ALL SELECT * FROM lake.none3 UNION ALL SELECT * FROM lake.none4) t;
--> 0	NULL	NULL

CREATE TABLE lake.quoted STORE AS (type => 'text', fieldDelimiter => ',') AS
SELECT 'Oslo, NO' AS `city, country`, '"6" nail' AS item, 'two\nlines' AS note;
SELECT `city, country`, item, note FROM TABLE(lake.quoted(type => 'text', fieldDelimiter => ',', extractHeader => true));
--> Oslo, NO	"6" nail	two\nlines

CREATE TABLE lake.nulls STORE AS (type => 'text', fieldDelimiter => ',') AS SELECT '' AS a, NULL AS b, 'NULL' AS c, '\\N' AS d;
SELECT a IS NULL, b IS NULL, c IS NULL, d IS NULL FROM TABLE(lake.nulls(type => 'text', fieldDelimiter => ',', extractHeader => true));
--> 0	1	0	0

-- A row of NULLs looks like a spreadsheet's empty row, but Tarn knows that it wrote one.
CREATE TABLE lake.blank STORE AS (type => 'text') AS
SELECT CAST(NULL AS INT) AS a, CAST(NULL AS STRING) AS b UNION ALL SELECT 1, '';
SELECT count(*) FROM TABLE(lake.blank(type => 'text', extractHeader => true));
--> 2
CREATE TABLE loaded (a INT, b VARCHAR(5));
COPY INTO loaded FROM '@lake/blank';
--> 2
SELECT a, b IS NULL FROM loaded ORDER BY a;
--> NULL	1
--> 1	0
