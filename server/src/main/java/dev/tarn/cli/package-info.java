/** The commands of {@code tarn}. They read arguments and print results, and leave all rules to the session. */
package dev.tarn.cli;
