CREATE TABLE logs (
  k INT, line STRING, level CHAR(1),
  INDEX by_level (level) USING BITMAP COMMENT "few values",
  INDEX words (line) USING INVERTED PROPERTIES ("parser" = "english"),
  INDEX grams (line) USING NGRAM_BF PROPERTIES ("gram_size" = "3"),
  INDEX IF NOT EXISTS grams (k)
) PROPERTIES ("bloom_filter_columns" = "k, line", "bloom_filter_fpp" = "0.01");
SHOW INDEX FROM logs;
--> logs		by_level		level						BITMAP	few values	
--> logs		words		line						INVERTED		("parser" = "english")
--> logs		grams		line						NGRAM_BF		("gram_size" = "3")
CREATE TABLE t (a INT, b INT, INDEX i (a), INDEX I (b));
--! Duplicate index name
CREATE TABLE t (a INT, INDEX i (a), INDEX j (a));
--! repeats another INVERTED index
CREATE TABLE t (a INT, b INT, INDEX i (a, b));
--! single column
CREATE TABLE t (level INT, INDEX i (levl));
--! Did you mean 'level'?
CREATE TABLE t (a INT, INDEX i (a) USING NGRAM_BF);
--! needs a text column
CREATE TABLE t (a INT, INDEX i (a) PROPERTIES ("parser" = "english"));
--! needs a text column
CREATE TABLE t (a CHAR(9), INDEX i (a) USING NGRAM_BF PROPERTIES ("bf_size" = "8"));
--! from 64 to 65535
CREATE TABLE t (a CHAR(9), INDEX i (a) PROPERTIES ("parsr" = "english"));
--! Did you mean 'parser'?
CREATE TABLE t (a INT) PROPERTIES ("bloom_filter_columns" = "a, A");
--! Duplicate column 'A' in bloom_filter_columns
CREATE TABLE t (a INT) PROPERTIES ("bloom_filter_columns" = "b");
--! Unknown column 'b'
CREATE TABLE t (a TINYINT) PROPERTIES ("bloom_filter_columns" = "a");
--! tinyint is not supported in bloom filter index
CREATE TABLE t (a INT) PROPERTIES ("bloom_filter_fpp" = "0.5");
--! from 0.0001 to 0.05
