/** Catalogs of files: reading files and folders as tables, and writing folders with Dremio's CTAS. */
package dev.tarn.lake;
