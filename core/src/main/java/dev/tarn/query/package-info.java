/** Takes a query from syntax to the engine's SQL: bind, prune, render. */
package dev.tarn.query;
