/** A bound query: every name is resolved to a symbol, every expression has a type, and every cast is explicit. */
package dev.tarn.query.plan;
