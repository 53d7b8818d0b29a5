-- What tools send when they connect and browse.
CREATE DATABASE shop;
CREATE TABLE shop.orders (id INT NOT NULL, placed DATETIME, amount DECIMAL(10, 2)) COMMENT 'Sales';
INSERT INTO shop.orders VALUES (1, '2025-05-20 10:00:30', 5), (2, '2025-05-20 10:00:50', 7);

-- Connector/J, under DBeaver
/* mysql-connector-j */SELECT @@session.auto_increment_increment AS auto_increment_increment,
    @@character_set_client AS character_set_client, @@character_set_connection AS character_set_connection,
    @@character_set_results AS character_set_results, @@character_set_server AS character_set_server,
    @@collation_server AS collation_server, @@collation_connection AS collation_connection, @@init_connect AS init_connect,
    @@interactive_timeout AS interactive_timeout, @@language AS language, @@license AS license,
    @@lower_case_table_names AS lower_case_table_names, @@max_allowed_packet AS max_allowed_packet,
    @@net_buffer_length AS net_buffer_length, @@net_write_timeout AS net_write_timeout,
    @@performance_schema AS performance_schema, @@query_cache_size AS query_cache_size, @@query_cache_type AS query_cache_type,
    @@sql_mode AS sql_mode, @@system_time_zone AS system_time_zone, @@time_zone AS time_zone,
    @@transaction_isolation AS transaction_isolation, @@tx_isolation AS tx_isolation, @@wait_timeout AS wait_timeout;
--~ REPEATABLE-READ	REPEATABLE-READ	28800
SET character_set_results = NULL;
SET autocommit=1;
SET sql_mode='ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES';
SET NAMES utf8mb4;
SELECT @@session.transaction_read_only;
--> 0

-- DBeaver
/* ApplicationName=DBeaver */ SELECT DATABASE();
--> default
SHOW ENGINES;
--~ Doris	DEFAULT
SHOW CHARSET;
--> utf8mb4	UTF-8 Unicode	utf8mb4_0900_bin	4
SHOW COLLATION;
--> utf8mb4_0900_bin	utf8mb4	309	Yes	Yes	1
SELECT @@GLOBAL.character_set_server,@@GLOBAL.collation_server;
--> utf8mb4	utf8mb4_0900_bin
SHOW PLUGINS;
SHOW VARIABLES LIKE 'lower_case_table_names';
--> lower_case_table_names	2	2	0
show databases;
--~ shop
SELECT * FROM information_schema.SCHEMATA WHERE SCHEMA_NAME='shop';
--> internal	shop	utf8mb4	utf8mb4_0900_bin	NULL	NO
SHOW FULL TABLES FROM shop WHERE Tables_in_shop LIKE 'orders';
--~ orders	BASE TABLE
SHOW TABLE STATUS FROM shop;
--~ Sales
SELECT * FROM information_schema.TABLES t WHERE t.TABLE_SCHEMA = 'information_schema' AND t.TABLE_NAME = 'CHECK_CONSTRAINTS';
SELECT * FROM information_schema.COLUMNS WHERE TABLE_SCHEMA='shop' AND TABLE_NAME='orders' ORDER BY ORDINAL_POSITION;
--~ internal	shop	orders	amount	3	NULL	YES	decimal	NULL	NULL	10	2
SELECT kc.CONSTRAINT_NAME,kc.TABLE_NAME,kc.COLUMN_NAME,kc.ORDINAL_POSITION FROM INFORMATION_SCHEMA.KEY_COLUMN_USAGE kc
WHERE kc.TABLE_SCHEMA='shop' AND kc.REFERENCED_TABLE_NAME IS NULL ORDER BY kc.CONSTRAINT_NAME,kc.ORDINAL_POSITION;
SELECT * FROM information_schema.STATISTICS WHERE TABLE_SCHEMA='shop' ORDER BY TABLE_NAME,INDEX_NAME,SEQ_IN_INDEX;
SELECT * FROM information_schema.PARTITIONS WHERE TABLE_SCHEMA='shop' ORDER BY PARTITION_ORDINAL_POSITION,SUBPARTITION_ORDINAL_POSITION;
--~ UNPARTITIONED
SELECT * FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA='shop' AND ROUTINE_TYPE IN ('PROCEDURE','FUNCTION') ORDER BY ROUTINE_NAME;
SHOW FULL TRIGGERS FROM shop;
SHOW PROCEDURE STATUS WHERE Db = 'shop';
SHOW FULL PROCESSLIST;
--~ SHOW FULL PROCESSLIST
SHOW PRIVILEGES;
--~ Select_priv	GLOBAL,CATALOG,DATABASE,TABLE,COLUMN
SELECT * FROM mysql.user ORDER BY user;
--~ %	root
SHOW GRANTS FOR 'root'@'%';
--~ Admin_priv
SHOW GLOBAL STATUS LIKE 'Threads_connected';
--> Threads_connected	1
SHOW GLOBAL VARIABLES;
--~ wait_timeout	28800
SET SQL_SELECT_LIMIT=200;
SHOW WARNINGS;
SET SQL_SELECT_LIMIT=DEFAULT;

-- Grafana
SET time_zone='+00:00';
SELECT DISTINCT TABLE_SCHEMA from information_schema.TABLES where TABLE_TYPE != 'SYSTEM VIEW' ORDER BY TABLE_SCHEMA;
--> shop
SELECT table_name FROM information_schema.tables WHERE table_schema = 'shop' ORDER BY table_name;
--> orders
SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = 'shop' AND table_name = 'orders' ORDER BY column_name;
--> amount	decimal
--> id	int
--> placed	datetime
SELECT UNIX_TIMESTAMP(placed) DIV 60 * 60 AS "time", sum(amount) FROM shop.orders
WHERE placed BETWEEN FROM_UNIXTIME(1747699200) AND FROM_UNIXTIME(1747785600) GROUP BY 1 ORDER BY 1;
--> 1747735200	12.00

-- Superset
SET AUTOCOMMIT = 0;
SELECT VERSION(), @@transaction_isolation, @@lower_case_table_names;
--> 5.7.99	REPEATABLE-READ	2
ROLLBACK;
COMMIT;
USE internal.shop;
SHOW CATALOGS;
--~ internal	internal	Yes
SHOW schemas;
--~ information_schema
SHOW FULL TABLES FROM `shop`;
--~ orders
SHOW COLUMNS FROM `shop`.`orders`;
--~ placed	datetime	YES
SHOW INDEX FROM `shop`.`orders`;
SELECT table_comment FROM information_schema.tables WHERE table_schema = 'shop' AND table_name = 'orders';
--> Sales
SELECT MAKEDATE(YEAR(placed), 1) + INTERVAL QUARTER(placed) QUARTER - INTERVAL 1 QUARTER AS __timestamp, count(*) FROM orders GROUP BY 1;
--> 2025-04-01	2
DESCRIBE `shop`.`missing`;
--! Table [missing] does not exist

-- Metabase, through MariaDB's driver
set autocommit=1, sql_mode = concat(@@sql_mode,',STRICT_TRANS_TABLES'), NAMES utf8mb4;
SELECT @@max_allowed_packet,@@system_time_zone,@@time_zone,@@auto_increment_increment;
--~ 67108864
SELECT @@GLOBAL.time_zone AS global_tz, @@system_time_zone AS system_tz;
SET SESSION TRANSACTION ISOLATION LEVEL READ UNCOMMITTED;
SET SESSION TRANSACTION READ ONLY;
SHOW GRANTS FOR CURRENT_USER();
--~ 'root'@'%'
SELECT TRUE AS `_` FROM `shop`.`orders` WHERE 1 <> 1 LIMIT 0;
SELECT c.column_name AS name, c.ordinal_position - 1 AS `database-position`, upper(c.data_type) AS `database-type`,
    c.extra = 'auto_increment' AS `database-is-auto-increment`, c.column_key = 'PRI' AS `pk?`, nullif(c.column_comment, '')
FROM information_schema.columns c WHERE c.table_schema IN ('shop') AND c.table_name IN ('orders') ORDER BY 2 LIMIT 1;
--> id	0	INT	0	0	NULL
SELECT a.table_name, a.column_name, a.referenced_table_name FROM information_schema.key_column_usage a
JOIN information_schema.table_constraints b ON a.constraint_name = b.constraint_name AND a.constraint_schema = b.constraint_schema
WHERE b.constraint_type = 'FOREIGN KEY' AND a.referenced_table_schema IS NOT NULL;
ROLLBACK;
SET SESSION TRANSACTION READ WRITE;

-- Loaders that look for a node to send to
SHOW FRONTENDS;
--~ FOLLOWER	true
SHOW BACKENDS;
--~ {"location" : "default"}
