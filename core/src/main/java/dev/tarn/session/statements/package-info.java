/** One small handler for each statement. Not part of the public API. */
package dev.tarn.session.statements;
