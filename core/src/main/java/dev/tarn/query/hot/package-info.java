/** Disposable copies, in the engine's own format, of what queries read most. Parquet stays the truth. */
package dev.tarn.query.hot;
