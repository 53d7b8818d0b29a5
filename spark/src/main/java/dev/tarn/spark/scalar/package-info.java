/** Prints expressions as Spark's SQL, with Doris's meaning. */
package dev.tarn.spark.scalar;
