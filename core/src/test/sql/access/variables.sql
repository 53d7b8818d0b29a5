SELECT @@version, @@lower_case_table_names, @@query_timeout, @@session.transaction_read_only, @@tx_isolation;
--> 5.7.99	2	900	0	REPEATABLE-READ
SET NAMES 'utf8' COLLATE 'utf8_general_ci', autocommit = OFF;
SET CHARACTER SET DEFAULT;
SELECT @@character_set_client, @@collation_connection, @@autocommit;
--> utf8mb4	utf8mb4_0900_bin	0
SET NAMES latin1;
--! only UTF-8

-- Doris's tuning is taken, and what would change an answer is not.
SET parallel_pipeline_task_num = 4, experimental_enable_nereids_planner = 0, exec_mem_limit = '8G';
SELECT @@parallel_pipeline_task_num + 1, @@enable_nereids_planner, @@exec_mem_limit;
--> 5	0	8G
SET enable_profile = maybe;
--! Give true or false
SET dry_run_query = 0, sql_dialect = 'DORIS';
SET dry_run_query = true;
--! The value '1' of dry_run_query is not supported
SET GLOBAL lower_case_table_names = 1;
--! it is always '2'
SET enable_profiel = true;
--! Did you mean 'enable_profile'?

SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY;
SHOW VARIABLES LIKE 'tx\_%';
--> tx_isolation	READ-COMMITTED	REPEATABLE-READ	1
--> tx_read_only	true	false	1
CREATE TABLE t (n INT);
--! read-only
CREATE ROLE r;
--! read-only
SET tx_read_only = 0;
SET TRANSACTION READ ONLY;
--! SET SESSION TRANSACTION READ ONLY
SET TRANSACTION ISOLATION LEVEL SERIALIZABLE;
--! REPEATABLE-READ

-- The limits hold for the outermost SELECT alone.
SET sql_select_limit = 2;
CREATE TABLE t AS SELECT number AS n FROM numbers("number" = "5");
SELECT n FROM t ORDER BY n DESC;
--> 4
--> 3
SELECT n FROM t ORDER BY n LIMIT 3;
--> 0
--> 1
--> 2
SELECT count(*) FROM (SELECT n FROM t) s;
--> 5
SET SQL_SELECT_LIMIT = DEFAULT, default_order_by_limit = 1;
SELECT n FROM t ORDER BY n DESC;
--> 4
SET default_order_by_limit = -1, time_zone = 'UTC';

SELECT /*+ SET_VAR(time_zone = '+08:00', "sql_select_limit" = 1) ORDERED */ from_unixtime(n) FROM t ORDER BY n;
--> 1970-01-01 08:00:00
SELECT from_unixtime(0), '/*+ SET_VAR(nothing = 1) */';
--> 1970-01-01 00:00:00	/*+ SET_VAR(nothing = 1) */
SELECT /*+ SET_VAR(nothing = 1) */ 1;
--! Unknown system variable 'nothing'
INSERT /*+ SET_VAR(engine = 'spark') */ INTO t SELECT * FROM t;
--! engine = 'local'
DELETE FROM t /*+ SET_VAR(engine = 'spark') */ WHERE n = 0;
--! DELETE on Spark is not supported
SELECT /*+ SET_VAR(query_timeout) */ 1;
--! SET_VAR(name = value
SELECT /*+ SET_VAR(max_execution_time = 20) */ sum(number % 7) FROM numbers("number" = "1000000000000");
--! Query timeout
SELECT @@max_execution_time;
--> 0
