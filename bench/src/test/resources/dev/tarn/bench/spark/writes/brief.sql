CREATE TABLE orders (day DATE NOT NULL, id BIGINT, shop VARCHAR(8), amount DECIMAL(12,2), version INT)
  UNIQUE KEY(day, id) AUTO PARTITION BY RANGE (date_trunc(day, 'month')) () DISTRIBUTED BY HASH(id) BUCKETS 4
  ROLLUP (by_id (id, day, amount)) PROPERTIES ("function_column.sequence_col" = "version", "bloom_filter_columns" = "shop");
INSERT INTO orders VALUES ('2025-01-01', 0, 'newer', 1, 99), ('2025-01-02', 1, 'older', 1, -1);
INSERT INTO orders SELECT date_add(DATE '2025-01-01', INTERVAL number % 50 DAY), number % 1000, concat('s', number % 7), number / 8, number % 3
  FROM numbers("number" = "5000") ORDER BY number;
INSERT INTO orders SELECT DATE '2025-01-01', number, 'far too long', 1, 1 FROM numbers("number" = "1");
--! column 'shop' is varchar(8) and cannot take 'far too long'
