/**
 * The part of a write that runs inside Spark. A function gives each row its place, Spark shuffles and sorts the rows as
 * bytes, and a data source writes the files. The rules are Tarn's own classes, which travel with these.
 */
package dev.tarn.spark.executor;
