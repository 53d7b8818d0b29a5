/** Names the shortcuts, and counts the statements that take each. */
package dev.tarn.query.usage;
