package dev.tarn.syntax.tree;

import java.util.List;

/** The fields of a load's rows, and the columns that are computed from them, in order. */
public record LoadColumns(List<Identifier> fields, List<Statement.Setting> computed) {
    public static final LoadColumns NONE = new LoadColumns(List.of(), List.of());
}
