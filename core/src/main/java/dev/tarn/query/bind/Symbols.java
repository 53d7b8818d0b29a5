package dev.tarn.query.bind;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.List;

/** Numbers the symbols of one statement. */
final class Symbols {
    // Views that each read the next twice double the plan at every level.
    private static final int LIMIT = 500_000;

    private int count;

    int nextNumber() {
        if (++count > LIMIT) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query has more than " + LIMIT + " columns in all, with its views expanded",
                    "Store a part of it in a table first.");
        }
        return count;
    }

    int lastNumber() {
        return count;
    }

    Symbol next(String label, DataType type) {
        return new Symbol(nextNumber(), label, type);
    }

    /** A lambda's parameter. Its number follows from its depth alone, so that lambdas which read alike are equal. */
    static Symbol parameter(int depth, String label, DataType type) {
        return new Symbol(LIMIT + depth, label, type);
    }

    Assignment assign(String label, Scalar value) {
        return new Assignment(next(label, value.type()), value);
    }

    List<Attribute> attributes(List<Field> fields) {
        return fields.stream()
                .map(field -> new Attribute(field.name(), next(field.name(), field.type()), field.nullable()))
                .toList();
    }

    /** The value as a column: itself if it is one, or else a new one that is added to {@code computed}. */
    Symbol column(Scalar value, List<Assignment> computed) {
        if (value instanceof Scalar.Reference reference) {
            return reference.symbol();
        }
        Assignment assignment = assign("", value);
        computed.add(assignment);
        return assignment.symbol();
    }

    static List<Symbol> of(List<Attribute> attributes) {
        return attributes.stream().map(Attribute::symbol).toList();
    }

    static Plan extend(Plan input, List<Assignment> added) {
        return added.isEmpty() ? input : new Plan.Extend(input, List.copyOf(added));
    }
}
