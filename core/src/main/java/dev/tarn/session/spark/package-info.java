/** What Tarn asks of the optional Spark module, and how it finds that module. */
package dev.tarn.session.spark;
