/** Prints a plan as the engine's SQL. */
package dev.tarn.query.render;
