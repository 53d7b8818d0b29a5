package dev.tarn.check;

/** One case of a problem. The text says where it is. */
public record Finding(Problem problem, String text) {}
