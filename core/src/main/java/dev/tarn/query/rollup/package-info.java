/** Chooses the rollup or materialized view that answers a bound SELECT from the fewest rows. */
package dev.tarn.query.rollup;
