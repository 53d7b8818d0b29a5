package dev.tarn.session.statements;

import dev.tarn.query.PreparedQuery;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.scan.Address;
import dev.tarn.schema.Column;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** DELETE, which finds where its rows are stored and marks them. */
final class DeleteStatement {
    private DeleteStatement() {}

    static Result run(Statement.Delete delete, StatementContext statement) {
        return ChangedTable.change(delete.target(), statement, (changed, context) -> {
            PreparedQuery addresses = context.planner().prepare(query(delete, changed));
            if (changed.table().definition().keyModel() == KeyModel.AGGREGATE) {
                requireKeysOnly(changed, filteredColumns(addresses.plan()));
            }
            if (!changed.table().definition().model().isUnique()) {
                requireInEveryRollup(changed, filteredColumns(addresses.plan()));
            }
            return context.writer().delete(changed.table(), addresses.source());
        });
    }

    static Query query(Statement.Delete delete, ChangedTable changed) {
        return changed.query()
                .select(
                        List.of(changed.reference(Address.FILE), changed.reference(Address.POSITION)),
                        changed.query().joinedWith(delete.using()),
                        delete.where());
    }

    /** The changed table's declared columns that the statement's conditions read. Its scan is the plan's leftmost. */
    static List<Column> filteredColumns(Plan plan) {
        Set<Symbol> read = new HashSet<>();
        Plan step = plan;
        while (!(step instanceof Plan.Scan)) {
            step.expressions().forEach(expression -> read.addAll(Plans.symbolsIn(expression)));
            step = step instanceof Plan.With with ? with.body() : step.inputs().get(0);
        }
        Plan.Scan scan = (Plan.Scan) step;
        List<Column> columns = scan.table().definition().columns();
        return IntStream.range(0, columns.size())
                .filter(i -> read.contains(scan.outputs().get(i)))
                .mapToObj(columns::get)
                .toList();
    }

    private static void requireInEveryRollup(ChangedTable changed, List<Column> filtered) {
        for (RollupDefinition rollup : changed.table().definition().rollups()) {
            for (Column column : filtered) {
                if (!rollup.columnIds().contains(column.id())) {
                    throw new TarnException(
                            ErrorCode.INVALID_STATEMENT,
                            "DELETE cannot filter on column '" + column.name() + "', which rollup '" + rollup.name()
                                    + "' lacks",
                            changed.position(),
                            "Filter on columns that every rollup and materialized view has, or drop that one first.");
                }
            }
        }
    }

    private static void requireKeysOnly(ChangedTable changed, List<Column> filtered) {
        for (Column column : filtered) {
            if (!changed.table().definition().keyColumns().contains(column)) {
                throw new TarnException(
                        ErrorCode.INVALID_STATEMENT,
                        "DELETE on an AGGREGATE table may filter only on key columns, and '" + column.name()
                                + "' is a value column",
                        changed.position(),
                        "Choose the keys in a subquery: WHERE key IN (SELECT key FROM ... WHERE ...).");
            }
        }
    }
}
