-- Connector/J writes the server's own collation into its metadata queries.
SELECT 'a' COLLATE utf8mb4_0900_bin = 'A', 'a' COLLATE 'UTF8MB4_0900_BIN' LIKE 'a%';
--> 0	1

SELECT 'a' COLLATE utf8mb4_general_ci = 'A';
--! COLLATE utf8mb4_general_ci is not supported
