package dev.tarn.query.plan;

import dev.tarn.types.DataType;

/**
 * One column of one step of a plan. Its number is unique in the statement, so nothing can shadow it; its label is only
 * for people.
 */
public record Symbol(int number, String label, DataType type) {
    public Scalar.Reference reference() {
        return new Scalar.Reference(this, true);
    }
}
