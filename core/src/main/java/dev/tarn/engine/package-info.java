/** DuckDB, and how Tarn's types, values and errors cross into and out of it. No other package imports DuckDB. */
package dev.tarn.engine;
