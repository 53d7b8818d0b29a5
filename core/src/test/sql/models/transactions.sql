CREATE TABLE accounts (id INT, balance INT) UNIQUE KEY(id);
CREATE TABLE journal (id INT, amount INT);
INSERT INTO accounts VALUES (1, 100), (2, 0);
COMMIT;
ROLLBACK;
BEGIN;
UPDATE accounts SET balance = balance - 30 WHERE id = 1;
UPDATE accounts SET balance = balance + 30 WHERE id = 2;
INSERT INTO journal SELECT id, balance FROM accounts;
DELETE FROM journal WHERE id = 1;
-- A statement that fails leaves the transaction as it was.
INSERT INTO journal VALUES (3, 3), (4, 'x');
--! amount
DROP TABLE journal;
--! in a transaction
SELECT * FROM journal;
--> 2	30
COMMIT;
SELECT a.id, balance, amount FROM accounts a LEFT JOIN journal USING (id) ORDER BY 1;
--> 1	70	NULL
--> 2	30	30
START TRANSACTION;
DELETE FROM accounts;
INSERT INTO journal SELECT number, 0 FROM numbers("number" = "1000");
SELECT (SELECT count(*) FROM accounts), (SELECT count(*) FROM journal);
--> 0	1001
ROLLBACK;
SELECT (SELECT count(*) FROM accounts), (SELECT count(*) FROM journal);
--> 2	1
