CREATE TABLE recent (d DATE) PARTITION BY RANGE(d) (PARTITION ancient VALUES LESS THAN ("2000-01-01"))
PROPERTIES ("dynamic_partition.time_unit" = "MONTH", "dynamic_partition.prefix" = "m", "dynamic_partition.start" = "-3",
  "dynamic_partition.end" = "2", "dynamic_partition.create_history_partition" = "true", "dynamic_partition.buckets" = "3");
INSERT INTO recent VALUES (curdate()), (months_sub(curdate(), 2));
SELECT count(*), sum(partition_name = concat('m', date_format(curdate(), '%Y%m'))) FROM information_schema.partitions WHERE table_name = 'recent';
--> 6	1
EXPLAIN SELECT * FROM recent;
--~ tablets=18/18
INSERT INTO recent VALUES ('1999-01-01');
--! no partition
ALTER TABLE recent ADD PARTITION far VALUES [("2999-01-01"), ("3000-01-01"));
--! Dynamic Partition Table
ALTER TABLE recent SET ("dynamic_partition.start" = "-1", "dynamic_partition.end" = "5");
SELECT (SELECT count(*) FROM information_schema.partitions WHERE table_name = 'recent'), count(*) FROM recent;
--> 7	1
ALTER TABLE recent SET ("dynamic_partition.enable" = "false");
ALTER TABLE recent ADD PARTITION far VALUES [("2999-01-01"), ("3000-01-01"));

-- Ranges of two lengths would collide.
CREATE TABLE two_units (day DATE NOT NULL) AUTO PARTITION BY RANGE (date_trunc(day, 'year')) ()
PROPERTIES ("dynamic_partition.time_unit" = "DAY", "dynamic_partition.end" = "1", "dynamic_partition.prefix" = "p");
--! must have the same interval unit
