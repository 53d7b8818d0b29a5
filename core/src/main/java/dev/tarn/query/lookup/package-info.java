/** Answers look-ups by key without the engine, whose least time for a query is that of many such look-ups. */
package dev.tarn.query.lookup;
