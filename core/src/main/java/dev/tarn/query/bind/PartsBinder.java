package dev.tarn.query.bind;

import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Binds set operations and VALUES, whose parts must agree on the number and the types of their columns. */
final class PartsBinder {
    private final Binder binder;
    private final Functions functions;

    PartsBinder(Binder binder) {
        this.binder = binder;
        this.functions = binder.functions();
    }

    /** The last of the operands is the operation's last; the others may have been combined already. */
    Bound combine(QueryBody.SetOperation operation, List<Bound> operands) {
        List<List<Scalar>> columns = new ArrayList<>();
        List<QueryBody> parts = operation.operands();
        for (Bound operand : operands) {
            addRow(
                    columns,
                    operand.attributes().stream().<Scalar>map(Attribute::value).toList(),
                    parts.get(parts.size() - operands.size() + columns.size()).position());
        }
        List<Attribute> attributes =
                common(columns, i -> operands.get(0).attributes().get(i).name(), operation.position());
        List<DataType> types =
                attributes.stream().map(column -> column.value().type()).toList();
        List<Plan> inputs =
                operands.stream().map(operand -> binder.cast(operand, types)).toList();
        String operator = operation.operator() + (operation.all() ? " ALL" : "");
        return new Bound(new Plan.Combine(operator, inputs, Symbols.of(attributes)), attributes);
    }

    Bound values(QueryBody.Values values, Scope scope) {
        ExpressionBinder expressions = new ExpressionBinder(binder, scope, Clause.VALUE);
        List<List<Scalar>> rows = new ArrayList<>();
        values.rows().forEach(row -> addRow(rows, expressions.bindAll(row.values()), row.position()));
        List<Attribute> attributes = common(rows, i -> "col_" + i, values.position());
        rows.replaceAll(row -> IntStream.range(0, row.size())
                .mapToObj(i ->
                        functions.cast(row.get(i), attributes.get(i).value().type()))
                .toList());
        return new Bound(new Plan.Values(rows, Symbols.of(attributes)), attributes);
    }

    private static void addRow(List<List<Scalar>> rows, List<Scalar> row, Position position) {
        if (!rows.isEmpty() && row.size() != rows.get(0).size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "This part has " + row.size() + " columns, but the first has "
                            + rows.get(0).size(),
                    position,
                    "Give every part the same number.");
        }
        rows.add(row);
    }

    private List<Attribute> common(List<List<Scalar>> rows, IntFunction<String> names, Position position) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < rows.get(0).size(); i++) {
            int index = i;
            List<Scalar> column = rows.stream().map(row -> row.get(index)).toList();
            try {
                DataType type = functions.commonType(column);
                boolean nullable = column.stream()
                        .anyMatch(value -> functions.cast(value, type).nullable());
                fields.add(new Field(names.apply(i), type, nullable));
            } catch (TarnException failure) {
                throw failure.at(position);
            }
        }
        return binder.symbols().attributes(fields);
    }
}
