/** Prints results as they arrive, in memory that does not grow with the number of rows. */
package dev.tarn.cli.output;
