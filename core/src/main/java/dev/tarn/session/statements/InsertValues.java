package dev.tarn.session.statements;

import com.google.common.collect.Lists;
import dev.tarn.query.plan.Scalar;
import dev.tarn.schema.Column;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.QueryBody.ValuesRow;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.Fitting;
import dev.tarn.write.ValueRows;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** The cells of an INSERT's VALUES. Literals go straight to their columns; only other cells need the planner. */
final class InsertValues {
    private static final int ROWS_PER_BATCH = 1_000;

    private final List<ValuesRow> rows;
    private final boolean emptyMeansDefaults;
    private final StatementContext context;

    InsertValues(List<ValuesRow> rows, boolean emptyMeansDefaults, StatementContext context) {
        this.rows = rows;
        this.emptyMeansDefaults = emptyMeansDefaults;
        this.context = context;
    }

    ValueRows fitTo(List<Column> columns, ColumnMapping mapping, Fitting fitting) {
        ValueRows fitted = new ValueRows(columns, mapping, fitting, number -> "row " + number);
        int number = 0;
        for (List<ValuesRow> batch : Lists.partition(rows, ROWS_PER_BATCH)) {
            context.engine().checkNotCancelled();
            Iterator<Scalar.Constant> computed = compute(batch);
            for (ValuesRow row : batch) {
                List<Expression> cells = row.values().isEmpty() && emptyMeansDefaults
                        ? Collections.nCopies(columns.size(), new Expression.Default(row.position()))
                        : row.values();
                InsertStatement.requireWidth("row " + ++number, cells.size(), columns, row.position());
                cells.forEach(cell -> add(cell, computed, fitted));
            }
        }
        return fitted;
    }

    private Iterator<Scalar.Constant> compute(List<ValuesRow> batch) {
        List<Expression> cells = batch.stream()
                .flatMap(row -> row.values().stream())
                .filter(cell -> !(cell instanceof Expression.Literal || cell instanceof Expression.Default))
                .toList();
        return cells.isEmpty()
                ? Collections.emptyIterator()
                : context.planner().evaluateAll(cells).iterator();
    }

    private static void add(Expression cell, Iterator<Scalar.Constant> computed, ValueRows fitted) {
        try {
            if (cell instanceof Expression.Literal literal) {
                fitted.add(literal.value(), literal.type());
            } else if (cell instanceof Expression.Default) {
                fitted.addDefault();
            } else {
                Scalar.Constant constant = computed.next();
                fitted.add(constant.value(), constant.type());
            }
        } catch (TarnException misfit) {
            throw misfit.at(cell.position());
        }
    }
}
