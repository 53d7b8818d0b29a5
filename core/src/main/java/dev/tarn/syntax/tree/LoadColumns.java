package dev.tarn.syntax.tree;

import java.util.List;

/**
 * The fields of a load's rows, and the columns that are computed from them, in order.
 *
 * @param constant the computed columns whose expressions name no field or column
 */
public record LoadColumns(List<Identifier> fields, List<Statement.Setting> computed, List<String> constant) {
    public static final LoadColumns NONE = new LoadColumns(List.of(), List.of(), List.of());
}
