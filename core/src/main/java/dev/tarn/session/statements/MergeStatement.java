package dev.tarn.session.statements;

import dev.tarn.formats.RowSource;
import dev.tarn.query.scan.Address;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableModel;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.Statement.MergeClause;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** MERGE INTO. One query finds the clause for each source row, and computes the row that this clause writes. */
final class MergeStatement {
    private final Statement.Merge merge;
    private final ChangedTable changed;
    private final List<Expression> selected = new ArrayList<>();
    private final List<Map<Column, Integer>> rows = new ArrayList<>();

    private MergeStatement(Statement.Merge merge, ChangedTable changed) {
        changed.requireUnique("MERGE INTO");
        requireReachable(merge.clauses());
        this.merge = merge;
        this.changed = changed;
        Expression chosen = chosenClause();
        selected.addAll(List.of(chosen, changed.reference(Address.FILE), changed.reference(Address.POSITION)));
        for (MergeClause clause : merge.clauses()) {
            Map<Column, Integer> fields = new LinkedHashMap<>();
            rowOf(clause).forEach((column, value) -> fields.put(column, select(value, chosen)));
            rows.add(fields);
        }
    }

    static Result run(Statement.Merge merge, StatementContext statement) {
        return ChangedTable.change(merge.target(), statement, (changed, context) -> {
            MergeStatement plan = new MergeStatement(merge, changed);
            RowSource choices = context.planner().prepare(plan.query()).source();
            return context.writer().merge(changed.table(), choices, plan.rows, InsertStatement.fitting(context));
        });
    }

    static Query query(Statement.Merge merge, ChangedTable changed) {
        return new MergeStatement(merge, changed).query();
    }

    private static void requireReachable(List<MergeClause> clauses) {
        Set<Boolean> settled = new HashSet<>();
        for (MergeClause clause : clauses) {
            boolean unmatched = clause.action() == MergeClause.Action.INSERT;
            if (settled.contains(unmatched)) {
                throw new TarnException(
                        ErrorCode.INVALID_STATEMENT,
                        "This clause can never apply, because an earlier one of its kind has no condition",
                        clause.position(),
                        "Put the clause without a condition last.");
            }
            if (clause.condition() == null) {
                settled.add(unmatched);
            }
        }
    }

    private Query query() {
        Relation joined = new Relation.Join(
                merge.position(),
                Relation.Join.Kind.LEFT,
                merge.source(),
                changed.query().relation(),
                merge.on(),
                List.of());
        return changed.query().select(selected, joined, null);
    }

    /** The number of the first clause that applies, or NULL. */
    private Expression chosenClause() {
        Expression unmatched = call("is_null", changed.reference(Address.FILE));
        List<Expression.When> branches = new ArrayList<>();
        for (MergeClause clause : merge.clauses()) {
            Expression applies = clause.action() == MergeClause.Action.INSERT ? unmatched : call("not", unmatched);
            Expression condition = clause.condition();
            branches.add(new Expression.When(
                    condition == null ? applies : call("and", applies, condition), number(branches.size())));
        }
        return new Expression.Case(merge.position(), null, branches, null);
    }

    /** A value is computed only for its own clause's rows, since it may fail on others. */
    private int select(Expression value, Expression chosen) {
        boolean plain = value instanceof Expression.Column || value instanceof Expression.Literal;
        Expression guarded = plain
                ? value
                : new Expression.Case(
                        value.position(), chosen, List.of(new Expression.When(number(rows.size()), value)), null);
        if (!selected.contains(guarded)) {
            selected.add(guarded);
        }
        return selected.indexOf(guarded);
    }

    private Map<Column, Expression> rowOf(MergeClause clause) {
        return switch (clause.action()) {
            case UPDATE -> changed.updated(clause.columns(), clause.values());
            case INSERT -> inserted(clause);
            case DELETE -> {
                Map<Column, Expression> tombstone = changed.unchanged();
                tombstone.put(TableModel.DELETE_SIGN, number(1));
                yield tombstone;
            }
        };
    }

    private Map<Column, Expression> inserted(MergeClause clause) {
        List<Column> columns = changed.columns(clause.columns());
        InsertStatement.requireWidth("the INSERT clause", clause.values().size(), columns, clause.position());
        Map<Column, Expression> row = new LinkedHashMap<>();
        columns.forEach(column -> row.put(column, clause.values().get(row.size())));
        row.values().removeIf(Expression.Default.class::isInstance);
        ColumnMapping.requireNotGenerated(row.keySet());
        return row;
    }

    private Expression call(String function, Expression... arguments) {
        return new Expression.Call(merge.position(), function, List.of(arguments));
    }

    private Expression number(long value) {
        return new Expression.Literal(merge.position(), value, DataType.INT);
    }
}
