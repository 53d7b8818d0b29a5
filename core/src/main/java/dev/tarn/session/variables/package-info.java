/** System and user variables. Not part of the public API. */
package dev.tarn.session.variables;
