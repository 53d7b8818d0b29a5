-- The engine, left to itself, would start a second file after 1,048,576 rows.
CREATE TABLE t (k BIGINT) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1;

INSERT INTO t SELECT number FROM numbers('number' = '1200000');

SELECT count(*), sum(k) FROM t WHERE k > 0;
--> 1199999	719999400000
