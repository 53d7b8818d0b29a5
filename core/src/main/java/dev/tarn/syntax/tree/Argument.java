package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import org.jspecify.annotations.Nullable;

/** Dremio's {@code name => value}. The name may be missing and the value need not be a literal. */
public record Argument(Position position, @Nullable String name, Expression value) {}
