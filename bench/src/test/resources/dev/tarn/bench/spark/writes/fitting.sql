CREATE TABLE source (n BIGINT, word STRING) DUPLICATE KEY(n) DISTRIBUTED BY HASH(n) BUCKETS 2;
INSERT INTO source VALUES (1, '1'), (2, '2.5'), (3, NULL), (300, 'ééé'), (5, '2025-02-30');
CREATE TABLE strict (k TINYINT NOT NULL, word VARCHAR(5) DEFAULT 'none', whole INT, day DATE DEFAULT '2020-01-01') DUPLICATE KEY(k)
  PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (5)) DISTRIBUTED BY HASH(k) BUCKETS 2;
INSERT INTO strict (k) SELECT n FROM source WHERE n <> 5;
--! cannot take '300', which is out of range
INSERT INTO strict (k, word) SELECT 1, word FROM source WHERE n <> 5;
--! is too long, at 6 bytes
INSERT INTO strict (k, whole) SELECT n, word FROM source WHERE n < 4;
--! is not a whole number
INSERT INTO strict (k, day) SELECT 1, word FROM source WHERE n = 5;
--! is not a valid date
INSERT INTO strict (k) SELECT word FROM source WHERE n = 3;
--! is NOT NULL
INSERT INTO strict (k, day) SELECT n, [n] FROM source;
--! cannot take a value of type array
INSERT INTO strict (k) SELECT n FROM source WHERE n < 4;

SET enable_insert_strict = false;
INSERT INTO strict SELECT if(word = 'ééé', 4, n), word, word, word FROM source UNION ALL SELECT n, '', 0, NULL FROM source;
SET insert_max_filter_ratio = 0.1;
INSERT INTO strict (k) SELECT n FROM source;
--! too many filtered data, 2 of 5 rows
SET enable_insert_strict = true;

CREATE TABLE computed (a INT, b DECIMAL(5,1), c INT DEFAULT '10', total TINYINT AS (a + b + c), twice VARCHAR(9) AS (concat(total, '/', total)))
  DUPLICATE KEY(a) DISTRIBUTED BY HASH(a) BUCKETS 2;
INSERT INTO computed (a, b) SELECT n, word FROM source WHERE n < 4;
INSERT INTO computed (a, b) SELECT n, 0 FROM source;
--! column 'total' is tinyint

BEGIN;
INSERT INTO computed (a, b) SELECT number, 1 FROM numbers("number" = "5");
INSERT INTO strict (k) SELECT number FROM numbers("number" = "5");
COMMIT;
INSERT INTO strict WITH LABEL once (k) SELECT 0 FROM source;
INSERT INTO strict WITH LABEL once (k) SELECT 0 FROM source;
--! once
