/** The shell's line editor: where an input ends, its colours, its completions and its history. */
package dev.tarn.cli.shell;
