/**
 * The syntax tree: immutable records that know their place in the text. Names are kept as typed, without their quotes.
 * A map of properties keeps its written order, and is empty when the clause is absent.
 */
package dev.tarn.syntax.tree;
