/** Fails each step of each kind of write in turn, at the C library, and sees what is left. */
package dev.tarn.sweep;
