/** What a repeated query need not do again: parse, plan, or run. */
package dev.tarn.query.cache;
