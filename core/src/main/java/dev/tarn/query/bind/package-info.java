/** Resolves the names of a syntax tree and types its expressions, giving a plan. */
package dev.tarn.query.bind;
