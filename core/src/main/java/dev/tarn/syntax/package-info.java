/** Turns SQL text, in Doris's dialect or Dremio's, into a tree. Parsing never consults the catalog. */
package dev.tarn.syntax;
