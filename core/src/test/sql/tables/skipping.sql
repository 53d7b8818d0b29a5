-- Two loads whose ranges overlap in every column, so that only a filter can tell their files apart.
CREATE TABLE t (k INT, v INT, word VARCHAR(40), tags ARRAY<INT>, level TINYINT) DUPLICATE KEY(k)
PROPERTIES ("disable_auto_compaction" = "true");
CREATE VIEW source AS SELECT number AS n FROM numbers("number" = "400");
INSERT INTO t SELECT n, n * 4, concat(n, ' grüne äpfel'), [n * 4, NULL], n % 3 * 4 FROM source;
INSERT INTO t SELECT n, n * 4 + 1, concat(n, ' ripe pears'), [n * 4 + 1], n % 3 * 4 + 1 FROM source;
EXPLAIN SELECT * FROM t WHERE v = 402;
--~ files=2/2

-- Bloom filter columns count for old files at once.
ALTER TABLE t SET ("bloom_filter_columns" = "v", "bloom_filter_fpp" = "0.001");
EXPLAIN SELECT * FROM t WHERE v = 402;
--~ files=0/2
EXPLAIN SELECT * FROM t WHERE v IN (401, 402);
--~ files=1/2
EXPLAIN SELECT * FROM t WHERE v = 402 OR k = 7;
--~ files=2/2
SELECT k FROM t WHERE v IN (401, 402);
--> 100

-- A wider column keeps its filters, and so does a renamed one.
ALTER TABLE t MODIFY COLUMN v LARGEINT;
ALTER TABLE t RENAME COLUMN v w;
EXPLAIN SELECT * FROM t WHERE w = 401;
--~ files=1/2
SELECT k FROM t WHERE w = 401;
--> 100

-- An index counts for them after BUILD INDEX.
CREATE INDEX by_level ON t (level) USING BITMAP;
CREATE INDEX by_tag ON t (tags) USING INVERTED;
CREATE INDEX grams ON t (word) USING NGRAM_BF PROPERTIES ("gram_size" = "3");
EXPLAIN SELECT * FROM t WHERE level = 5;
--~ files=2/2
BUILD INDEX by_level ON t;
EXPLAIN SELECT * FROM t WHERE level = 5;
--~ files=1/2
EXPLAIN SELECT * FROM t WHERE word LIKE '%pears%';
--~ files=2/2
BUILD INDEX ON t PARTITION (t);
EXPLAIN SELECT * FROM t WHERE word LIKE '%pears%';
--~ files=1/2
EXPLAIN SELECT * FROM t WHERE word LIKE '%pears%' OR ends_with(word, 'plums');
--~ files=1/2
EXPLAIN SELECT * FROM t WHERE word LIKE '%pears%äpf%' OR word = '17 plums';
--~ files=0/2
EXPLAIN SELECT * FROM t WHERE word LIKE '%zz%';
--~ files=2/2
SELECT count(*) FROM t WHERE word LIKE '%üne ä_fel' OR word LIKE '7 ripe%';
--> 401
SELECT count(*) FROM t WHERE word NOT LIKE '%pears%';
--> 400
EXPLAIN SELECT * FROM t WHERE array_contains(tags, 401);
--~ files=1/2
SELECT count(*) FROM t WHERE array_contains(tags, 401) OR array_contains(tags, NULL);
--> 401
SHOW BUILD INDEX WHERE AlterInvertedIndexes = 'grams';
--~ FINISHED
BUILD INDEX gram ON t;
--! Did you mean 'grams'?
BUILD INDEX grams ON t PARTITION (p9);
--! p9

-- New files get every filter, and so do those of a rollup.
ALTER TABLE t ADD ROLLUP by_level (level, w);
INSERT INTO t SELECT n, n * 4 + 2, 'plums', [], 2 FROM source;
EXPLAIN SELECT * FROM t WHERE word LIKE '%lum%';
--~ files=1/3
EXPLAIN SELECT sum(w) FROM t WHERE level = 3;
--~ t(by_level)
--~ files=0/
DROP INDEX grams ON t;
EXPLAIN SELECT * FROM t WHERE word LIKE '%lum%';
--~ files=3/3

CREATE TABLE later (k INT, v INT) DUPLICATE KEY(k)
PROPERTIES ("bloom_filter_columns" = "v", "bloom_filter_fpp" = "0.001", "skip_write_index_on_load" = "true");
INSERT INTO later SELECT n, n * 2 FROM source;
EXPLAIN SELECT * FROM later WHERE v = 33;
--~ files=1/1
BUILD INDEX ON later;
EXPLAIN SELECT * FROM later WHERE v = 33;
--~ files=0/1

-- A newer row that lacks the value must still hide the older one that has it.
CREATE TABLE merged (k INT, v INT) UNIQUE KEY(k)
PROPERTIES ("enable_unique_key_merge_on_write" = "false", "bloom_filter_columns" = "k, v", "disable_auto_compaction" = "true");
INSERT INTO merged SELECT n, n * 2 FROM source;
INSERT INTO merged SELECT n, n * 2 + 1 FROM source;
SELECT count(*) FROM merged WHERE v = 20;
--> 0

CREATE TABLE refused (k INT, words ARRAY<STRING>, INDEX grams (words) USING NGRAM_BF);
--! needs a text column
