/** The Spark Connect client. */
package dev.tarn.spark.connect;
