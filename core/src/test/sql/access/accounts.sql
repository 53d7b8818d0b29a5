-- Users, roles and grants, as root manages them.
CREATE DATABASE Shop;
CREATE TABLE shop.orders (id INT, amount INT, card VARCHAR(20));
SHOW GRANTS;
--~ 'root'@'%'	ROOT	No	operator	Node_priv,Admin_priv	NULL
SELECT current_user(), user(), current_user;
--> 'root'@'%'	'root'@'127.0.0.1'	'root'@'%'

CREATE ROLE Analysts COMMENT 'Read only';
CREATE ROLE analysts;
--! already exists
CREATE ROLE IF NOT EXISTS 'analysts';
CREATE USER 'ann'@'10.0.%' IDENTIFIED BY 'one' DEFAULT ROLE 'analysts' COMMENT 'Finance';
CREATE USER ann@localhost IDENTIFIED BY PASSWORD '*6BB4837EB74329105EE4568DDA7DC67ED2CA2AD9';
CREATE USER ann@'LOCALHOST';
--! User 'ann'@'LOCALHOST' already exists
CREATE USER bob DEFAULT ROLE 'nobody';
--! Role 'nobody' does not exist
CREATE USER bob;
CREATE USER 'bob@%';
--! A host goes outside the quotes
CREATE USER bob@'db.example.com';
--! Names are not looked up
SELECT user, host, authentication_string, admin_priv FROM mysql.user ORDER BY 1, 2;
--> ann	10.0.%	***	N
--> ann	localhost	***	N
--> bob	%		N
--> root	%		Y

GRANT SELECT_PRIV ON shop.* TO ROLE 'analysts';
GRANT Load_priv, ALTER_PRIV ON internal.shop.orders TO 'ann'@'10.0.%';
GRANT LOAD_PRIV ON shop.orders TO 'ann'@'10.0.%';
GRANT SELECT_PRIV ON files.*.* TO 'ann'@'10.0.%';
GRANT GRANT_PRIV ON *.*.* TO 'ann'@'10.0.%';
SHOW GRANTS FOR 'ann'@'10.0.%';
--~ 'ann'@'10.0.%'	Finance	Yes	analysts	Grant_priv	files: Select_priv	internal.shop: Select_priv	internal.shop.orders: Load_priv,Alter_priv	NULL
SHOW ROLES;
--~ analysts	Read only	'ann'@'10.0.%'	NULL	NULL	internal.shop: Select_priv
GRANT SELECT_PRIV(id, Amount) ON shop.orders TO bob;
GRANT ALL ON *.* TO bob;
SHOW ALL GRANTS;
--~ internal: Select_priv,Load_priv,Alter_priv,Create_priv,Drop_priv,Show_view_priv	NULL	NULL	internal.shop.orders: Select_priv[amount, id]
SELECT grantee, table_name, privilege_type, is_grantable FROM information_schema.table_privileges ORDER BY 3;
--> 'ann'@'10.0.%'	orders	ALTER	YES
--> 'ann'@'10.0.%'	orders	DELETE	YES
--> 'ann'@'10.0.%'	orders	INSERT	YES
--> 'ann'@'10.0.%'	orders	UPDATE	YES
SELECT grantee, table_schema, privilege_type FROM information_schema.schema_privileges;
--> 'ann'@'10.0.%'	shop	SELECT

REVOKE SELECT_PRIV(id) ON shop.orders FROM bob;
SELECT grantee, column_name FROM information_schema.column_privileges;
--> 'bob'@'%'	amount
-- A revoke that takes nothing away must not look as if it had.
REVOKE SELECT_PRIV ON shop.* FROM 'ann'@'10.0.%';
--! There is no such grant
REVOKE 'analysts' FROM 'ann'@'10.0.%';
REVOKE 'analysts' FROM 'ann'@'10.0.%';
--! There is no such grant

-- A new user or role inherits nothing from an old one of its name.
DROP USER bob;
CREATE USER bob;
GRANT 'analysts', 'analysts' TO bob;
DROP ROLE analysts;
CREATE ROLE analysts;
SHOW GRANTS FOR bob;
--~ 'bob'@'%'		No		NULL	NULL	NULL	NULL	NULL
SELECT count(*) FROM information_schema.schema_privileges;
--> 0
DROP USER IF EXISTS carl;
DROP USER ann;
--! User 'ann'@'%' does not exist

GRANT SELECT_PRIV ON shop.ordres TO bob;
--! Did you mean 'orders'?
GRANT SELECT_PRIV(crad) ON shop.orders TO bob;
--! Did you mean 'card'?
GRANT CREATE_PRIV, SELECT_PRIV ON later.* TO bob;
GRANT SELECT ON shop.* TO bob;
--! Did you mean 'SELECT_PRIV'?
GRANT ADMIN_PRIV ON shop.* TO bob;
--! ADMIN_PRIV is global
GRANT LOAD_PRIV(id) ON shop.orders TO bob;
--! Only SELECT_PRIV on one table can name columns
GRANT SELECT_PRIV ON *.orders TO bob;
--! is not a target
GRANT SELECT_PRIV ON files.exports.* TO bob;
--! Grant it on files.*.*
GRANT SELECT_PRIV ON shop.* TO bob WITH GRANT OPTION;
--! WITH GRANT OPTION is not supported
GRANT USAGE_PRIV ON RESOURCE 'spark' TO bob;
--! ON RESOURCE is not supported
CREATE USER carl IDENTIFIED BY 'one' PASSWORD_EXPIRE INTERVAL 10 DAY;
--! PASSWORD_EXPIRE is not supported
SET PASSWORD FOR bob = 'plain';
--! SET PASSWORD = PASSWORD(

DROP USER root;
--! cannot be dropped
CREATE USER root@localhost;
--! There is only one root
GRANT 'operator' TO bob;
--! belongs to root alone
REVOKE 'operator' FROM root;
--! belongs to root alone
REVOKE ADMIN_PRIV ON *.*.* FROM ROLE 'admin';
--! built in
DROP ROLE admin;
--! built in
