/** Plans and profiles as the text of EXPLAIN. */
package dev.tarn.query.explain;
