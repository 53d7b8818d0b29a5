CREATE TABLE files.t AS SELECT 1 AS c, 2 AS C;
--! Duplicate column name [C]
CREATE TABLE files.t (a, b) AS SELECT 1;
--! table's field list and the table's query field list have different counts
CREATE TABLE files.t STORE AS ('text') AS SELECT 1 AS n;
--! Only assignment arguments (param => value) are supported
CREATE TABLE files.t STORE AS (type => concat('te', 'xt')) AS SELECT 1 AS n;
--! Only literals are accepted for storage option values
CREATE TABLE files.t STORE AS (type => 'text', fielddelimiter => ';') AS SELECT 1 AS n;
--! Unknown storage option(s): {fielddelimiter=;}. Did you mean 'fieldDelimiter'?
CREATE TABLE files.t STORE AS (type => 'parquet', prettyPrint => true) AS SELECT 1 AS n;
--! Unknown storage option(s): {prettyPrint=true}
CREATE TABLE files.t STORE AS (type => 'csv') AS SELECT 1 AS n;
--! unknown type csv, expected one of [text, json, parquet, arrow, iceberg]
CREATE TABLE files.t STORE AS (fieldDelimiter => ',') AS SELECT 1 AS n;
--! 'type' is missing
CREATE TABLE files.t STORE AS (type => 'text', type => 'json') AS SELECT 1 AS n;
--! type is given twice
CREATE TABLE files.t STORE AS (type => 'text', fieldDelimiter => '') AS SELECT 1 AS n;
--! fieldDelimiter cannot be ''
CREATE TABLE files.t STORE AS (type => 'text', fieldDelimiter => '|', lineDelimiter => '|') AS SELECT 1 AS n;
--! that differ
CREATE TABLE files.t STORE AS (type => 'text', fieldDelimiter => '"') AS SELECT 1 AS n;
--! both quote and delimit
CREATE TABLE files.t STORE AS (type => 'text', header => 'maybe') AS SELECT 1 AS n;
--! true or false
CREATE TABLE files.t STORE AS (type => 'text', outputExtension => '/../../x') AS SELECT 1 AS n;
--! outputExtension cannot be
CREATE TABLE files.t PARTITION BY (n) WITH SINGLE WRITER AS SELECT 1 AS n;
--! Cannot partition data and write to a single file at the same time
CREATE TABLE files.t PARTITION BY (c) AS SELECT 1 AS n;
--! Partition column c is not in the SELECT list of CTAS!
CREATE TABLE files.t LOCALSORT BY (c) AS SELECT 1 AS n;
--! Sort column c is not in the SELECT list
CREATE TABLE files.t LOCATION '/srv' AS SELECT 1 AS n;
--! LOCATION clause is not supported in the query for this source
CREATE TABLE filez.t STORE AS (type => 'text') AS SELECT 1 AS n;
--! Tried to access non-existent source [filez]. Did you mean 'files'?
CREATE TABLE files.`..`.t AS SELECT 1 AS n;
--! Not allowed to perform directory traversal
SELECT * FROM files.`a/../../t`;
--! Not allowed to perform directory traversal
CREATE TABLE files.`.` AS SELECT 1 AS n;
--! the catalog itself

CREATE TABLE files.t PARTITION BY (bucket(4, n)) AS SELECT 1 AS n;
--! partition transform is not supported

-- Each dialect's clauses stay with its own kind of table.
CREATE TABLE files.t DISTRIBUTED BY HASH(n) BUCKETS 2 AS SELECT 1 AS n;
--! DISTRIBUTED BY belongs to Doris tables
--! DISTRIBUTE BY
CREATE TABLE t DISTRIBUTE BY (n) AS SELECT 1 AS n;
--! DISTRIBUTED BY

-- None of these left anything behind.
CREATE TABLE files.t AS SELECT 1 AS n;
SELECT * FROM files.T;
--! 'files/T' does not exist
