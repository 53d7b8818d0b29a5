/** Reads a whole warehouse, and says where its catalog, its files and their rows disagree. It changes nothing. */
package dev.tarn.check;
