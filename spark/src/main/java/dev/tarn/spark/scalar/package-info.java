/**
 * Prints bound expressions as Spark SQL that answers as the local engine does. A call takes the first of these that it
 * has: a template of Spark's own functions, the Java that the local engine calls, or a stand-in in Java. Any other is
 * refused by name.
 */
package dev.tarn.spark.scalar;
