/** The optional engine that runs Tarn's statements on Spark. */
package dev.tarn.spark;
