package dev.tarn.query.plan;

import dev.tarn.types.DataType;

/** One column of one step of a plan. Its number is unique in the statement, so nothing can shadow it. */
public record Symbol(int number, DataType type) {}
