/**
 * The one path by which rows enter a table. {@link dev.tarn.write.TableWriter} fits a {@link dev.tarn.write.Load} to
 * the columns, routes it to tablets, sorts it into files and seals them; one catalog commit then publishes them all.
 */
package dev.tarn.write;
