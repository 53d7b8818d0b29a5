SET time_zone = '+08:00', @limit = 1 + 2;
SELECT @@time_zone, from_unixtime(0), @LIMIT, @unset;
--> +08:00	1970-01-01 08:00:00	3	NULL
SET time_zone = 'UTC', enable_insert_strict = 'perhaps';
--! Give true or false
SHOW VARIABLES LIKE 'TIME\_%' ;
--~ +08:00
SHOW VARIABLES WHERE variable_name = 'enable_insert_strict';
--> enable_insert_strict	true	true	0
SET time_zone = 'Europe/Olso';
--! Did you mean 'Europe/Oslo'?
SET enable_shortcut = false;
--! Did you mean 'enable_shortcuts'?
SET force_replication_num = 1;
--! SET GLOBAL
SET GLOBAL force_replication_num = 1;
SELECT @@force_replication_num, @@global.force_replication_num;
--> 1	1
