/**
 * The functions that Spark's executors compute in Java. One UDF serves them all: {@link
 * dev.tarn.spark.function.JavaCall} tells it which is meant. Most are the very code that the local engine calls; the
 * rest stand in for SQL of that engine's which Spark cannot match.
 */
package dev.tarn.spark.function;
