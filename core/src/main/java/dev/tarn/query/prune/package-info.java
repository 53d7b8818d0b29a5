/** Decides from the catalog alone which files a scan must read. */
package dev.tarn.query.prune;
