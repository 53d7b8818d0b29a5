/** The public Java API: open a {@link dev.tarn.session.Warehouse}, start a session, run SQL. */
package dev.tarn.session;
