package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An index of CREATE TABLE. Its {@code type} is the word after USING, in upper case. */
public record IndexDefinition(
        Position position,
        String name,
        boolean ifNotExists,
        List<Identifier> columns,
        @Nullable String type,
        Map<String, String> properties,
        String comment) {}
