/** Measures Tarn against its peers, side by side in one run, and checks that they give the same answers. */
package dev.tarn.bench;
