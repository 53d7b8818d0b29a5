-- The engine begins a second file after about a million rows, and each must know its own buckets.
CREATE TABLE t (k BIGINT) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2;
INSERT INTO t SELECT if(number < 2400000, 1, number) FROM numbers('number' = '2400100');
SELECT count(*), sum(k) FROM t WHERE k > 0;
--> 2400100	242404950
SELECT count(*) FROM t WHERE k IN (2400001, 2400002, 2400003, 2400004);
--> 4
CREATE TABLE spread (k BIGINT) DUPLICATE KEY(k) DISTRIBUTED BY RANDOM BUCKETS 2;
INSERT INTO spread SELECT * FROM t;
SELECT count(*) FROM spread WHERE k > 0;
--> 2400100
