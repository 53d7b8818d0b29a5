/**
 * Functions, operators and implicit casts, with Doris's types and answers. A function is one entry in the file of its
 * {@link dev.tarn.query.function.Family}; {@link dev.tarn.query.function.Entries} explains how to write one.
 */
package dev.tarn.query.function;
