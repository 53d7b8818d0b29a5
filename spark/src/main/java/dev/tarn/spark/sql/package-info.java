/** Prints a bound plan as Spark's SQL. */
package dev.tarn.spark.sql;
