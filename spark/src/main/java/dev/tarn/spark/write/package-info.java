/** Tarn's side of a write through Spark: the statements that run the code of {@link dev.tarn.spark.executor}. */
package dev.tarn.spark.write;
