package dev.tarn.query.plan;

public record Assignment(Symbol symbol, Scalar value) {}
