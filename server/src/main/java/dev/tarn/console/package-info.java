/** The web console: its files, its logins, and the calls that its pages make. */
package dev.tarn.console;
