/** Faster plans for aggregations, from what the catalog knows and the engine does not. */
package dev.tarn.query.rewrite;
