/** Data types, values, names and errors: the words that every other package shares. */
package dev.tarn.types;
