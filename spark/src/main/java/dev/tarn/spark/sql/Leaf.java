package dev.tarn.spark.sql;

import java.util.function.IntFunction;

/**
 * The rows at the bottom of a plan.
 *
 * @param from what stands in FROM
 * @param column the SQL for the step's output at this index, in its type's form
 */
public record Leaf(String from, IntFunction<String> column) {}
