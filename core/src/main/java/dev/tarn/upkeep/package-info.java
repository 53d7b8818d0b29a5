/** Jobs that keep a warehouse in order between statements. */
package dev.tarn.upkeep;
