package dev.tarn.write;

import dev.tarn.formats.RejectedRows;

/**
 * Has a load go on past the rows that do not fit, and report each. Such a row without a number fails the load.
 *
 * @param numberField the source's field that numbers its rows; the fields before it are the row as it was given
 * @param unit what that number counts, such as "line"
 */
public record Sieve(int numberField, String unit, RejectedRows rejected) {}
