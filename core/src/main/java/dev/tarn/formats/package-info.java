/** Text, JSON and Parquet files, in and out. The engine moves the rows; this package tells it exactly how. */
package dev.tarn.formats;
